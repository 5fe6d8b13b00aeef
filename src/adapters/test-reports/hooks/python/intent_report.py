"""What the Python hooks share. It writes the same records as report.cjs. The watcher defines HERE."""
import functools
import os
import re
import time

FOLDER = os.environ.get("INTENT_TEST_REPORTS")
LONGEST_TEXT = 8000
# Compared values get a higher limit, since two of them may differ only near their ends.
LONGEST_VALUE = 200000
LONGEST_ARGUMENT = 200
START_FOLDER = os.getcwd()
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
    """Makes a function ignore its errors. It runs inside the user's runner, which they must not end."""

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

        # A test may mock `open` or `json.dumps`, so the file is opened and the functions captured here.
        self.encode = json.dumps
        name = "%d-%d.jsonl" % (time.time() * 1000, os.getpid())
        self.file = os.open(os.path.join(FOLDER, name), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.write = os.write
        self.add(runner=runner, cwd=os.getcwd())

    def add(self, **fields):
        record = {}
        for name, value in fields.items():
            if value is not None:
                longest = LONGEST_VALUE if name in ("expected", "actual") else LONGEST_TEXT
                record[name] = value[:longest] if isinstance(value, str) else value
        self.write(self.file, (self.encode(record) + "\n").encode("ascii"))


def show_values(actual, expected):
    """Long values are laid out in lines, so that a diff shows only what differs."""
    import pprint

    if isinstance(actual, str) and isinstance(expected, str) and "\n" in (actual + expected).strip():
        return {"actual": actual, "expected": expected}
    is_long = max(len(repr(actual)), len(repr(expected))) > 80
    show = pprint.pformat if is_long and not isinstance(actual, (str, bytes)) else repr
    return {"actual": show(actual), "expected": show(expected)}


@guarded
def show_argument(frame, name):
    """Formats an argument as `name=value`. None for `self`, `cls`, or a repr that shows only a class."""
    text = repr(frame.f_locals[name])
    if name in ("self", "cls") or re.match(r"<[^<]* at 0x[0-9a-fA-F]+>$", text):
        return None
    return "%s=%s" % (name, text if len(text) <= LONGEST_ARGUMENT else text[:LONGEST_ARGUMENT] + "...")


def show_call(frame):
    import inspect

    names, rest, named, _ = inspect.getargvalues(frame)
    shown = [show_argument(frame, name) for name in names + [rest, named] if name]
    arguments = ", ".join(text for text in shown if text)
    return arguments and "%s(%s)" % (frame.f_code.co_name, arguments)


@guarded
def show_calls(frames):
    """The outermost and the innermost call in the project's own code."""
    own = [frame for frame in frames if is_own(frame.f_code.co_filename)]
    calls = [show_call(frame) for frame in own[:1] + own[1:][-1:]]
    return "\n".join(call for call in calls if call) or None


def is_own(path):
    return path.startswith(START_FOLDER + os.sep) and not re.search(r"-packages[/\\]|[/\\]bin[/\\]", path)


def causes_of(error):
    """The errors behind an error, as lines to follow its message."""
    lines = []
    while len(lines) < 3:
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        if error is None:
            break
        lines.append("\ncause: %s: %s" % (type(error).__name__, error))
    return "".join(lines)


def describe(error):
    """The fields of a failed test's record, from the exception."""
    import traceback

    frames = list(traceback.walk_tb(error.__traceback__))
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    return {
        "message": "%s: %s%s" % (type(error).__name__, error, causes_of(error)),
        "stack": "\n".join('File "%s", line %s' % place for place in places[-40:]),
        "calls": show_calls([frame for frame, _ in frames]),
    }
