"""Notes each step from one line to the next in the project's own files."""
import os
import sys
import threading
from os.path import realpath

ROOT = os.path.join(os.environ["INTENT_COVERAGE_ROOT"], "")
INSTALLED = {"site-packages", "dist-packages", ".venv", "node_modules"}

# A placeholder line number: a function's first step comes from it, and its return is a step to it.
NO_LINE = 0

# These frames end on the line of the statement that holds them, which says nothing of that statement's branches.
EXPRESSIONS = {"<genexpr>", "<lambda>", "<listcomp>", "<setcomp>", "<dictcomp>"}

# The set of steps for each name that a file was compiled under, or None if the file is not the project's.
steps_by_name = {}
steps_by_path = {}


def steps_of(name):
    try:
        path = realpath(name)
        is_own = path.startswith(ROOT) and INSTALLED.isdisjoint(path[len(ROOT) :].split(os.sep))
    except Exception:
        # A test has replaced a part of `os`, so the file is looked at again later.
        return None
    steps = steps_by_path.setdefault(path, set()) if is_own and not name.startswith("<") else None
    steps_by_name[name] = steps
    return steps


def on_call(frame, event, argument):
    try:
        steps = steps_by_name[frame.f_code.co_filename]
    except KeyError:
        steps = steps_of(frame.f_code.co_filename)
    if steps is None:
        return None
    return follower(steps.add, frame.f_code.co_name not in EXPRESSIONS)


def follower(add, notes_return):
    last = NO_LINE

    def on_event(frame, event, argument):
        nonlocal last
        if event == "line":
            line = frame.f_lineno
            add((last, line))
            last = line
        elif event == "return":
            if notes_return:
                add((last, NO_LINE))
        elif argument[0] is not StopIteration:
            # A line that is left by an exception took none of its branches.
            last = NO_LINE

    return on_event


def install():
    """Installs the tracer. This is repeated, since another tracer or a stack overflow may remove it."""
    threading.settrace(on_call)
    sys.settrace(on_call)


def take():
    """Gives each file's steps since the last take."""
    taken = []
    for path, steps in list(steps_by_path.items()):
        if steps:
            taken.append((path, steps.copy()))
            steps.clear()
    return taken
