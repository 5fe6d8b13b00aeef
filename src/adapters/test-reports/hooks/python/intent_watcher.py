"""Waits for a test runner to be imported, and then loads its hook. sitecustomize.py defines HERE."""
import os
import sys

FOLDER = os.environ["INTENT_TEST_REPORTS"]
HOOKS = ("intent_report", "intent_pytest", "intent_unittest")


def add_pytest_plugin():
    """Lists the plugin among pytest's built-in ones.

    An environment variable is not used, since any pytest that a test starts would inherit it.
    """
    config = sys.modules.get("_pytest.config")
    plugins = getattr(config, "default_plugins", None)
    if isinstance(plugins, tuple) and "intent_pytest" not in plugins:
        config.default_plugins = plugins + ("intent_pytest",)


def notice(name):
    if name.startswith("_pytest."):
        add_pytest_plugin()
    # By now unittest has imported its result class.
    if name == "unittest.case":
        __import__("intent_unittest").watch(sys.modules["unittest.result"].TestResult)


class Watcher(object):
    """An importer that finds only the hooks, and notices what else is imported."""

    def find_spec(self, name, path=None, target=None):
        if name in HOOKS:
            from importlib.machinery import ModuleSpec

            return ModuleSpec(name, self)
        try:
            if os.environ.get("INTENT_TEST_REPORTS") == FOLDER:
                notice(name)
        except Exception:
            # A version that the hook does not know runs as usual, with no report.
            pass
        return None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        """Runs a hook under a name that is not a file path, so that coverage.py does not measure it."""
        module.HERE = HERE
        with open(os.path.join(HERE, module.__name__ + ".py")) as source:
            exec(compile(source.read(), "<%s>" % module.__name__, "exec"), vars(module))

    def invalidate_caches(self):
        pass


sys.meta_path.insert(0, Watcher())
