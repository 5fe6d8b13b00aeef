"""Starts the tracer, and tells the record where each test of pytest or unittest begins and ends."""
import atexit
import os
import socket
import sys

import intent_coverage_tracer as tracer
from intent_coverage_record import guarded, record

PLUGIN = "intent_coverage_pytest"
HERE = os.path.dirname(os.path.abspath(__file__))


@guarded
def begin_case(case):
    kind = type(case)
    if kind.__module__ in ("doctest", "unittest.case"):
        return record.begin(case, {"titles": [case.id()]})
    file = os.path.abspath(sys.modules[kind.__module__].__file__)
    record.begin(case, {"file": file, "titles": [kind.__name__, case._testMethodName]})


def watch_unittest(result_class):
    start_test, stop_test = result_class.startTest, result_class.stopTest

    def startTest(self, test):
        begin_case(test)
        return start_test(self, test)

    def stopTest(self, test):
        record.end(test)
        return stop_test(self, test)

    result_class.startTest, result_class.stopTest = startTest, stopTest


def add_pytest_plugin():
    config = sys.modules.get("_pytest.config")
    plugins = getattr(config, "default_plugins", None)
    if isinstance(plugins, tuple) and PLUGIN not in plugins:
        config.default_plugins = plugins + (PLUGIN,)


def flushing_first(send):
    def method(self, *args):
        if record.test_count == 0:
            record.flush()
        return send(self, *args)

    return method


def watch_servers():
    """Flushes coverage before each send, since a server is killed as soon as its last reply is read."""
    listen = socket.socket.listen

    def listen_and_watch(self, *args):
        socket.socket.listen = listen
        socket.socket.send = flushing_first(socket.socket.send)
        socket.socket.sendall = flushing_first(socket.socket.sendall)
        return listen(self, *args)

    socket.socket.listen = listen_and_watch


@guarded
def notice(name):
    if name.startswith("_pytest."):
        add_pytest_plugin()
    # By now unittest has imported its result class.
    if name == "unittest.case":
        watch_unittest(sys.modules["unittest.result"].TestResult)


class Watcher(object):
    """An importer that finds only the plugin, and notices what else is imported."""

    def find_spec(self, name, path=None, target=None):
        if name == PLUGIN:
            from importlib.machinery import PathFinder

            return PathFinder.find_spec(name, [HERE])
        notice(name)
        return None

    def invalidate_caches(self):
        pass


def stay_on_path():
    """Puts this folder back on PYTHONPATH if the command replaced that. A test's subprocesses need it."""
    entries = [entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    if HERE not in entries:
        os.environ["PYTHONPATH"] = os.pathsep.join([HERE] + entries)


def watch():
    stay_on_path()
    sys.meta_path.insert(0, Watcher())
    atexit.register(record.flush)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=record.start_file)
    watch_servers()
    tracer.install()
