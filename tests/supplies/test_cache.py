import socket
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from grader.supplies.cache import Cache, SupplyError
from grader.supplies.scripts import npm_package
from grader.supplies.wheels import packages


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "één, twee"))
    return Cache()


def test_those_who_ask_for_one_entry_at_once_wait_for_one_to_fill_it(cache):
    together, filled = Barrier(4), []

    def fill(folder):
        time.sleep(0.1)
        filled.append((folder / "file").touch())

    def ask(_):
        together.wait()
        return [path.name for path in cache.entry("a/b", fill).iterdir()]

    with ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(ask, range(4))), len(filled)) == ([["file"]] * 4, 1)


def test_offline_it_names_what_is_missing_and_keeps_no_half_of_it(cache, monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(SupplyError) as error:
            npm_package(cache, "pyodide")
    assert "pyodide@" in str(error.value)
    assert "internetverbinding" in error.value.worded("nl")
    assert not any(path.is_dir() for path in (cache.folder / "npm").iterdir())


def test_a_cache_that_cannot_be_written_is_named(cache):
    cache.folder.touch()
    with pytest.raises(SupplyError, match="GRADER_CACHE"):
        cache.entry("a", print)


def test_a_pure_package_comes_from_this_installation_with_what_it_requires(cache, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    found = packages(cache, ["Markdown_it_py", "PyYAML"])
    assert sorted(found) == ["markdown-it-py", "mdurl", "pyyaml"]
    assert (found["pyyaml"] / "yaml" / "__init__.py").exists()
    assert not list(cache.folder.rglob("*.so"))
    with pytest.raises(SupplyError, match="psutil"):
        packages(cache, ["psutil"])
