import gc
import sys
from contextlib import closing

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("quick")
gc.set_threshold(100_000)  # As the command does.

_ABOUT_HOSTS = ("hosts", "execution")
"""The folders whose tests start and end fork servers of their own."""
_FIRST = ("authoring", "judge", "marking", "site")
"""The folders with long tests, which must not be left to one core at the end."""


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.parent.name not in _FIRST)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def kept_hosts():
    from kept_hosts import KeptHosts  # It does not load on Windows.

    with closing(KeptHosts()) as hosts:
        yield hosts


@pytest.fixture(scope="module", autouse=True)
def _fork_servers_are_shared(request):
    with pytest.MonkeyPatch.context() as patch:
        if sys.platform != "win32" and request.path.parent.name not in _ABOUT_HOSTS:
            patch.setattr(
                "grader.hosts.native.fork.ForkHost", request.getfixturevalue("kept_hosts")
            )
        yield
