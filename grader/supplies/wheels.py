"""Python packages for Pyodide, each as a folder to put on its `sys.path`."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from grader.supplies.cache import WEB, Cache

# Those of the Pyodide that `web/deno.json` pins.
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_MARKERS = {
    **dict.fromkeys(("python_version", "python_full_version"), _PYTHON),
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "extra": "",
}
_COMPILED = (".so", ".pyd", ".dll", ".dylib")
_WORK_UNCOMPILED = ("charset-normalizer", "markupsafe", "pyyaml")


def packages(cache: Cache, names: Iterable[str]) -> dict[str, Path]:
    """These distributions and all that they require, by name. Raises SupplyError.

    One of pure Python that is installed here is taken as it is, so it behaves as it does here.
    Any other is fetched: pip also looks in the folder of wheels that `PIP_FIND_LINKS` names.
    """
    found: dict[str, Path] = {}
    pending = list(names)
    while pending:
        if (name := canonicalize_name(pending.pop())) not in found:
            found[name] = _copied(cache, name) or _fetched(cache, name)
            pending += _required_by(found[name])
    return found


def pinned(name: str) -> str:
    """As a requirement, with the version from `web/wheels.txt` if that has one."""
    lines = (WEB / "wheels.txt").read_text("utf-8").splitlines()
    return next((line for line in lines if line.partition("==")[0] == name), name)


def pip_install(cache: Cache, requirement: str, shelf: str, options: list[str]) -> Path:
    """Only from a wheel, so that nothing of it runs."""

    def fill(folder: Path) -> None:
        pip = [sys.executable, "-P", "-m", "pip", "install", "--disable-pip-version-check"]
        pip += ["--no-deps", "--no-compile", "--no-user", "--only-binary=:all:", "--retries=1"]
        cache.run("fetch", requirement, [*pip, *options, "--target=.", requirement], folder)

    return cache.entry(f"{shelf}/{requirement.replace('==', '-')}", fill)


def _fetched(cache: Cache, name: str) -> Path:
    options = [f"--python-version={_PYTHON}", f"--platform={_PLATFORM}", "--ignore-requires-python"]
    return pip_install(cache, pinned(name), _PLATFORM, options)


def _copied(cache: Cache, name: str) -> Path | None:
    installed = next(iter(metadata.distributions(name=name)), None)
    if not (installed and installed.files):
        return None
    files = [file for file in installed.files if ".." not in file.parts and file.suffix != ".pyc"]
    plain = [file for file in files if file.suffix not in _COMPILED]
    if plain != files and name not in _WORK_UNCOMPILED:
        return None

    def fill(folder: Path) -> None:
        for file in plain:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.locate(), folder / file)

    return cache.entry(f"installed/{name}-{installed.version}", fill)


def _required_by(folder: Path) -> Iterator[str]:
    for distribution in metadata.distributions(path=[str(folder)]):
        for requirement in map(Requirement, distribution.requires or ()):
            if not requirement.marker or requirement.marker.evaluate(_MARKERS):
                yield requirement.name
