"""PYTHONPATH loads this into each Python process of a check. It starts the tracer, and then steps aside."""
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def start():
    """The collectors are imported now, since their folder then leaves the path."""
    try:
        import intent_coverage_runners

        intent_coverage_runners.watch()
    except Exception:
        # A Python that the collector does not know runs as usual, with no coverage.
        pass


def load_hidden_sitecustomize():
    """Loads the module of this name that this one hides, if there is one."""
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
