"""PYTHONPATH loads this into each Python process of a check. It starts the watcher, and then steps aside."""
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def start_watcher():
    """The watcher runs under a name that is no file's, so that coverage.py does not count it."""
    with open(os.path.join(HERE, "intent_watcher.py")) as source:
        exec(compile(source.read(), "<intent_watcher>", "exec"), {"__name__": "intent_watcher", "HERE": HERE})


def keep_coverage():
    """A command that sets PYTHONPATH keeps only this folder, so this puts the collector of coverage back."""
    collectors = os.environ.get("INTENT_COVERAGE_COLLECTORS")
    if collectors and "intent_coverage_runners" not in sys.modules:
        sys.path.insert(0, os.path.join(collectors, "python"))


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


sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != HERE]
if sys.version_info >= (3, 6) and os.environ.get("INTENT_TEST_REPORTS"):
    start_watcher()
    keep_coverage()
load_hidden_sitecustomize()
