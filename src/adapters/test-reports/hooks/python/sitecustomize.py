"""PYTHONPATH loads this into each Python process of a check.

It takes this folder off `sys.path`, starts the watcher, and loads any other `sitecustomize`.
"""
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def start_watcher():
    """Runs the watcher under a name that is not a file path, so that coverage.py does not measure it."""
    with open(os.path.join(HERE, "intent_watcher.py")) as source:
        exec(compile(source.read(), "<intent_watcher>", "exec"), {"__name__": "intent_watcher", "HERE": HERE})


def keep_coverage():
    """Puts the coverage collector back on the path. A command that sets PYTHONPATH keeps only the hooks."""
    collectors = os.environ.get("INTENT_COVERAGE_COLLECTORS")
    if collectors and "intent_coverage_runners" not in sys.modules:
        sys.path.insert(0, os.path.join(collectors, "python"))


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


sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != HERE]
if sys.version_info >= (3, 6) and os.environ.get("INTENT_TEST_REPORTS"):
    start_watcher()
    keep_coverage()
load_hidden_sitecustomize()
