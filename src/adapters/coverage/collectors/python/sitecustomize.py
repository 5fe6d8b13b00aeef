"""PYTHONPATH loads this into each Python process of a check.

It starts the tracer, takes this folder off `sys.path`, and loads any other `sitecustomize`.
"""
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def start():
    """Imports and starts the collectors. This must happen before their folder is taken off `sys.path`."""
    try:
        import intent_coverage_runners

        intent_coverage_runners.watch()
    except Exception:
        # A Python that the collector does not know runs as usual, with no coverage.
        pass


def load_hidden_sitecustomize():
    """Loads the `sitecustomize` module that this one shadows, if there is one."""
    ours = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if "sitecustomize" not in str(error):
            raise
    finally:
        sys.modules.setdefault("sitecustomize", ours)


if os.environ.get("INTENT_COVERAGE"):
    start()
sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != HERE]
load_hidden_sitecustomize()
