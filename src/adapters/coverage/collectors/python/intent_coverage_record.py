"""Credits the running test with the lines that ran, in the same records as record.cjs writes."""
import functools
import os
import sys
from threading import RLock

# A test may mock these functions or the clock, so they are captured at import time.
from json import dumps
from os import environ, getpid
from os import open as open_file
from os import write as write_bytes
from time import time

import intent_coverage_tracer as tracer
from intent_coverage_branches import branch_of

FOLDER = environ["INTENT_COVERAGE"]


def guarded(work):
    """Makes a function ignore its errors. It runs inside the user's program, which they must not end."""

    @functools.wraps(work)
    def attempt(*args, **named):
        try:
            return work(*args, **named)
        except Exception:
            return None

    return attempt


class Record(object):
    def __init__(self):
        # A process that a test started counts for that test.
        self.test = environ.get("INTENT_COVERAGE_TEST")
        self.owner = None
        self.start_file()

    def start_file(self):
        """Starts a record file. A forked process needs a new one, since each file numbers its own spots."""
        self.name = "%d-%d" % (time() * 1000, getpid())
        self.path = os.path.join(FOLDER, self.name + ".jsonl")
        self.lock = RLock()
        self.test_count = 0
        self.indexes = {}
        self.indexes_by_step = {}

    def write(self, **fields):
        """Appends a record. It reopens the file each time, as a program may close unknown descriptors."""
        descriptor = open_file(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        write_bytes(descriptor, (dumps(fields) + "\n").encode("ascii"))
        os.close(descriptor)

    def index_step(self, path, step, new_spots):
        branch = branch_of(path, *step)
        spots = [(path, step[1], None)] if step[1] else []
        if branch:
            spots.append((path,) + branch)
        for spot in spots:
            if spot not in self.indexes:
                self.indexes[spot] = len(self.indexes)
                new_spots.append(spot)
        return [self.indexes[spot] for spot in spots]

    @guarded
    def flush(self):
        sys.settrace(None)
        try:
            with self.lock:
                self.write_steps(tracer.take())
        finally:
            tracer.install()

    def write_steps(self, taken):
        ran = set()
        new_spots = []
        for path, steps in taken:
            known = self.indexes_by_step.setdefault(path, {})
            for step in steps:
                if step not in known:
                    known[step] = self.index_step(path, step, new_spots)
                ran.update(known[step])
        if new_spots:
            self.write(spots=new_spots)
        if ran or self.test:
            self.write(ran=list(ran), tests=[self.test] if self.test else [])

    @guarded
    def begin(self, owner, place):
        """`owner` is the runner's object for the test. A test that starts inside another is part of that one."""
        if self.test:
            return
        self.flush()
        self.test_count += 1
        self.owner = owner
        self.test = "%s:%d" % (self.name, self.test_count)
        self.write(key=self.test, **place)
        environ["INTENT_COVERAGE_TEST"] = self.test

    @guarded
    def end(self, owner):
        if owner is not self.owner:
            return
        self.flush()
        self.owner = self.test = None
        environ.pop("INTENT_COVERAGE_TEST", None)


record = Record()
