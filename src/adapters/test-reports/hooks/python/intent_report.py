"""What the Python hooks share. It writes the same records as report.cjs. The watcher gives it HERE."""
import functools
import os
import re
import time

FOLDER = os.environ.get("INTENT_TEST_REPORTS")
LONGEST_TEXT = 8000
MAY_CHANGE_OUTPUT = os.environ.get("INTENT_TEST_OUTPUT") == "free"


def set_or_delete(name, value):
    if value:
        os.environ[name] = value
    else:
        os.environ.pop(name, None)


def claim():
    """True for the first runner that asks. Takes the hooks out of the environment that its tests see."""
    if not FOLDER or os.environ.get("INTENT_TEST_REPORTS") != FOLDER:
        return False
    del os.environ["INTENT_TEST_REPORTS"]
    os.environ.pop("INTENT_TEST_OUTPUT", None)
    options = re.sub(r'--require "[^"]*intent-hook\.cjs"', "", os.environ.get("NODE_OPTIONS", ""))
    set_or_delete("NODE_OPTIONS", options.strip())
    for name in ("PATH", "PYTHONPATH"):
        entries = os.environ.get(name, "").split(os.pathsep)
        others = [entry for entry in entries if entry not in (HERE, os.path.join(FOLDER, "bin"))]
        set_or_delete(name, os.pathsep.join(others))
    return True


def guarded(work):
    """Wraps a function that runs inside the user's runner, where a fault of ours must not end the run."""

    @functools.wraps(work)
    def attempt(*args, **named):
        try:
            return work(*args, **named)
        except Exception:
            return None

    return attempt


class Report(object):
    def __init__(self, runner):
        import json

        # A test may replace `open` or `json.dumps`, so both are taken now.
        self.encode = json.dumps
        name = "%d-%d.jsonl" % (time.time() * 1000, os.getpid())
        self.file = os.open(os.path.join(FOLDER, name), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.write = os.write
        self.add(runner=runner, cwd=os.getcwd())

    def add(self, **fields):
        record = {}
        for name, value in fields.items():
            if value is not None:
                record[name] = value[:LONGEST_TEXT] if isinstance(value, str) else value
        self.write(self.file, (self.encode(record) + "\n").encode("ascii"))


def describe(error):
    """The fields of a failed test's record, from the exception."""
    import traceback

    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    stack = "\n".join('File "%s", line %s' % place for place in places[-40:])
    return {"message": "%s: %s" % (type(error).__name__, error), "stack": stack}
