"""Records each test that unittest's result class is told of, under any runner that is built on it."""
import atexit
import os
import re
import sys

from intent_report import Report, claim, describe, guarded, show_values


def module_file(name):
    """A module's file, even if it could not be imported."""
    loaded = getattr(sys.modules.get(name), "__file__", None)
    if loaded:
        return os.path.abspath(loaded)
    for folder in sys.path:
        base = os.path.abspath(os.path.join(folder, *name.split(".")))
        for path in (base + ".py", os.path.join(base, "__init__.py")):
            if os.path.isfile(path):
                return path
    return None


def place(test):
    if type(test).__name__ == "_SubTest":
        return place(test.test_case)
    if type(test).__name__ == "_ErrorHolder":
        step, owner = re.match(r"(\w+) \((.*)\)", test.id()).groups()
        if step.endswith("Module"):
            return {"file": module_file(owner), "titles": [step]}
        module, _, name = owner.rpartition(".")
        return {"file": module_file(module), "titles": [name, step]}
    if type(test).__module__ == "unittest.loader":
        return {"file": module_file(test._testMethodName), "titles": []}
    if type(test).__module__ in ("doctest", "unittest.case"):
        return {"titles": [test.id()]}
    return {"file": module_file(type(test).__module__), "titles": [type(test).__name__, test._testMethodName]}


def load_failure(test, error):
    """Describes a module that failed to import, from the traceback text that is all the loader keeps."""
    text = str(error)
    errors = re.findall(r"^\w[\w.]*(?:Error|Exception)\b.*", text, re.M)
    named = re.findall(r'File "([^<"][^"]*)", line \d+, in <module>', text)
    fields = place(test)
    fields["file"] = fields["file"] or (named[0] if named else None)
    fields["titles"] = [] if fields["file"] else [test._testMethodName]
    message = errors[-1] if errors else describe(error)["message"]
    return dict(fields, load_error=True, message=message, stack=text)


def compared_values(error):
    """The arguments of the assertEqual that failed, taken as the actual value and then the expected one."""
    traceback = error.__traceback__
    while traceback:
        frame = traceback.tb_frame
        if frame.f_code.co_name == "assertEqual" and "__unittest" in frame.f_globals:
            return show_values(frame.f_locals["first"], frame.f_locals["second"])
        traceback = traceback.tb_next
    return {}


class Recorder(object):
    """Each method has the name of the result's method that it listens to."""

    def __init__(self):
        self.report = None
        self.result = None
        self.last_test = None
        self.held = None

    def startTestRun(self, result):
        if self.report is None and claim():
            self.report = Report("unittest")
        # A run that starts inside another belongs to a test.
        if self.report and self.result is None:
            self.result = result

    def stopTestRun(self):
        self._write_held()
        self.result = None

    def add(self, test, fields, subtest=""):
        """Records a result. A test's later failures, in subtests or teardown, are appended to its first."""
        if test is not self.last_test:
            self._write_held()
            self.held = fields
            if subtest:
                fields["message"] += "\nin the subtest " + subtest
        elif self.held and "message" in self.held and "message" in fields:
            self.held["message"] += "\nand then: %s %s" % (fields["message"].split("\n")[0], subtest)
        self.last_test = test

    def _write_held(self):
        held, self.held = self.held, None
        if held:
            self.report.add(**held)

    def stopTest(self, test):
        self._write_held()

    def addSuccess(self, test):
        self.add(test, dict(place(test), outcome="passed"))

    def addSkip(self, test, reason):
        if type(test).__name__ != "_SubTest":
            self.add(test, dict(place(test), outcome="skipped"))

    addExpectedFailure = addSkip

    def addUnexpectedSuccess(self, test):
        self.add(test, dict(place(test), outcome="failed", message="The test was expected to fail."))

    def addError(self, test, err, subtest=""):
        if type(test).__name__ == "_FailedTest":
            fields = load_failure(test, err[1])
        else:
            fields = dict(place(test), **describe(err[1]))
            fields.update(compared_values(err[1]))
        self.add(test, dict(fields, outcome="failed"), subtest)

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        if err:
            self.addError(test, err, subtest.id()[len(test.id()) :].strip())


@guarded
def add_crash():
    """Reports a crash while a test module was being imported.

    `python -m unittest NAME` catches only ImportError there. Any other error ends it before it has a result.
    """
    error = getattr(sys, "last_value", None)
    main = getattr(sys.modules["__main__"], "__package__", None)
    if error is None or main != "unittest" or not claim():
        return
    fields = describe(error)
    files = re.findall(r'File "([^<"][^"]*)"', fields["stack"])
    library = os.path.dirname(os.__file__)
    own = [path for path in files if not path.startswith(library)]
    Report("unittest").add(file=own[0], titles=[], outcome="failed", load_error=True, **fields)


def listen(result_class, name, recorder):
    original = getattr(result_class, name)
    hear = guarded(getattr(recorder, name))

    def method(self, *args, **named):
        if name == "startTestRun":
            hear(self)
        elif self is recorder.result:
            hear(*args, **named)
        return original(self, *args, **named)

    setattr(result_class, name, method)


def watch(result_class):
    recorder = Recorder()
    for name in dir(Recorder):
        if not name.startswith("_") and hasattr(result_class, name):
            listen(result_class, name, recorder)
    atexit.register(add_crash)
