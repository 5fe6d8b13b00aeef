"""A pytest plugin that records each test. PYTEST_DONT_REWRITE"""
import os
import re

import pytest

from intent_report import MAY_CHANGE_OUTPUT, Report, claim, describe, guarded, show_values

TESTS_FAILED = 1
INTERRUPTED = 2


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config):
    ours = claim()
    if ours:
        early_config.pluginmanager.register(Recorder())
    outcome = yield
    if ours and outcome.excinfo:
        add_conftest_failure(outcome.excinfo[1])


@guarded
def add_conftest_failure(error):
    if type(error).__name__ == "ConftestImportFailure":
        cause = describe(error.__cause__)
        Report("pytest").add(file=str(error.path), titles=[], outcome="failed", load_error=True, **cause)


def describe_text(report):
    """A failure of which only pytest's text is known, such as one from a worker of xdist."""
    text = str(report.longrepr)
    errors = re.findall(r"^E +(\w[\w.]*(?:Error|Exception)\b.*)", text, re.M)
    crash = getattr(getattr(report.longrepr, "reprcrash", None), "message", text)
    message = errors[-1] if errors else re.sub(r"^assert ", "AssertionError: assert ", crash)
    causes = "".join("\ncause: " + error for error in errors[-2::-1][:3])
    return {"message": message + causes, "stack": text}


class Recorder(object):
    def __init__(self):
        self.report = None
        self.root = ""
        self.went_on = False
        self.load_failed = False
        self.compared = {}
        self.failures = {}
        self.running = {}

    def pytest_sessionstart(self, session):
        self.start(session.config)

    @guarded
    def start(self, config):
        option = config.option
        listings = ("collectonly", "showfixtures", "show_fixtures_per_test", "setuponly", "setupplan")
        if any(getattr(option, name, False) for name in listings):
            return
        self.root = str(getattr(config, "rootpath", None) or config.rootdir)
        self.report = Report("pytest")
        # Go on after a collection error, unless that is already decided: xdist goes on anyway, and
        # --maxfail asks to stop.
        decided = option.continue_on_collection_errors or option.maxfail or getattr(option, "dist", "no") != "no"
        if MAY_CHANGE_OUTPUT and not decided:
            option.continue_on_collection_errors = True
            self.went_on = True

    def pytest_sessionfinish(self, session):
        # The exit code stays the one that a collection error gives without this plugin.
        if self.went_on and self.load_failed and session.exitstatus == TESTS_FAILED:
            session.exitstatus = INTERRUPTED

    @guarded
    def add(self, nodeid, **fields):
        path, _, rest = nodeid.partition("::")
        names, bracket, parameters = rest.partition("[")
        titles = names.split("::") if names else []
        if bracket:
            titles[-1] += bracket + parameters
        self.report.add(file=os.path.join(self.root, path), titles=titles, **fields)

    def pytest_collectreport(self, report):
        if report.failed:
            self.load_failed = True
            self.add(report.nodeid, outcome="failed", load_error=True, **describe_text(report))
        elif report.skipped:
            self.add(report.nodeid, outcome="skipped")

    def pytest_assertrepr_compare(self, op, left, right):
        self.note_comparison(op, left, right)

    @guarded
    def note_comparison(self, op, left, right):
        self.compared = {}
        if op == "==":
            self.compared = show_values(left, right)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo:
            self.note_failure(item.nodeid, call.excinfo.value)
        self.compared = {}

    @guarded
    def note_failure(self, nodeid, error):
        fields = describe(error)
        if isinstance(error, AssertionError):
            fields.update(self.compared)
        self.failures[nodeid] = fields

    def pytest_runtest_logreport(self, report):
        """Merges a test's reports for set-up, call and teardown. The first failure is the main one."""
        failure = self.failures.pop(report.nodeid, None)
        result = self.running.setdefault(report.nodeid, {"outcome": "skipped"})
        if report.failed:
            failure = failure or describe_text(report)
            if result["outcome"] == "failed":
                result["message"] += "\nand then in %s: %s" % (report.when, failure["message"])
            else:
                printed = (report.capstdout + report.capstderr)[-2000:] or None
                result.update(failure, outcome="failed", printed=printed)
        elif report.when == "call" and result["outcome"] != "failed":
            passed = report.passed and not hasattr(report, "wasxfail")
            result["outcome"] = "passed" if passed else "skipped"
        if report.when == "teardown":
            self.add(report.nodeid, **self.running.pop(report.nodeid))
