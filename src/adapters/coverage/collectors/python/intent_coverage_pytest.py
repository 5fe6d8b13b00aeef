"""A pytest plugin that marks where each test begins and ends. PYTEST_DONT_REWRITE"""
import os

import pytest

from intent_coverage_record import guarded, record


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(early_config):
    # Turn pytest-cov off. Python has only one tracer at a time, and pytest-cov's would replace ours.
    early_config.known_args_namespace.no_cov = True
    yield


@guarded
def begin(item):
    path, _, rest = item.nodeid.partition("::")
    names, bracket, parameters = rest.partition("[")
    titles = names.split("::")
    titles[-1] += bracket + parameters
    root = getattr(item.config, "rootpath", None) or item.config.rootdir
    record.begin(item, {"file": os.path.join(str(root), path), "titles": titles})


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item):
    begin(item)
    yield
    record.end(item)
