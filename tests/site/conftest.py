"""One site of our course for all tests, and real browsers."""

import os
from pathlib import Path
from typing import NamedTuple

import browsers
import pytest
from filelock import FileLock
from harness import run_grader
from playwright.sync_api import sync_playwright

PATH = "school/python"


class Site(NamedTuple):
    root: Path
    url: str
    server: browsers.Server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Under a sub-path. A test that changes it takes a copy."""
    shared = tmp_path_factory.getbasetemp()
    www = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "www"
    with FileLock(f"{www}.lock"):  # One process of xdist builds it for all.
        if not www.exists():
            run = run_grader("site", www / PATH, "--all", timeout=900)
            assert (run.returncode, "werkt niet" in run.stderr) == (0, False), run.stderr
    with browsers.served(www) as server:
        yield Site(www / PATH, f"{server.url}{PATH}/", server)


@pytest.fixture(scope="module")
def launched():
    """Gives a browser by its name. They end with a file of tests: a thread has one Playwright."""
    running = {}

    def get(name):
        if not browsers.PROGRAMS[name]:
            pytest.skip(f"{name} is not installed")
        if name not in running:
            running[name] = browsers.launch(playwright, name)
        return running[name]

    with sync_playwright() as playwright:
        yield get
        for browser in running.values():
            browser.close()


@pytest.fixture(scope="module", params=browsers.PROGRAMS)
def browser(launched, request):
    return launched(request.param)


@pytest.fixture(scope="module")
def chromium(launched):
    return launched("chromium")
