"""Makes what a Python in WebAssembly starts from, once, in the cache. Raises SupplyError."""

import dbm
import hashlib
import io
import json
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.hosts.wasm.inside.likeness import PACKAGES
from grader.hosts.wasm.packs import PackedFiles, pack, unpack
from grader.supplies.cache import WEB, Cache
from grader.supplies.scripts import deno_command, deno_variables, npm_package
from grader.supplies.wheels import packages

APP = "/app"
"""Where the package `grader` lies in WebAssembly."""
_STANDARD_LIBRARY = "/lib/python314.zip"
_PACKAGE = Path(__file__).parents[2]
_WORKERS_PART = (
    *("__init__.py", "script/**/*.py", "worker/**/*.py"),
    *("hosts/__init__.py", "hosts/interface.py", "hosts/inside/*.py"),
    *("hosts/wasm/__init__.py", "hosts/wasm/inside/*.py"),
    *("hosts/browser/__init__.py", "hosts/browser/inside.py"),
)
_PREPARE = f"""
import sys
sys.path.append({APP!r})
from grader.hosts.wasm.inside.machine import prepare
sys.path.remove({APP!r})
sys.turns = prepare()
"""
# It takes the paths from a pack, and sends a pack. A file that does not compile is left out.
_COMPILE = """
import json, marshal, os, _frozen_importlib_external as external
codes = {}
for path in json.load(open("/source/paths")):
    try:
        code = compile(open("/source" + path, "rb").read(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        continue
    # A flag of 1: no source is looked at to see whether this is up to date.
    codes[path] = external.MAGIC_NUMBER + bytes([1]) + bytes(11) + marshal.dumps(code)
os.write(3, json.dumps({path: len(codes[path]) for path in codes}).encode() + b"\\n")
os.write(3, b"".join(codes.values()))
"""


class Runtime(NamedTuple):
    """The files behind `Runtime` of `web/worker/python.ts`."""

    script: Path
    wasm: Path
    standard_library: Path
    worker: Path
    snapshot: Path


def runtime(cache: Cache) -> Runtime:
    start = (*_interpreter(cache), _standard_library(cache), own_pack(cache, _WORKERS_PART))

    def fill(folder: Path) -> None:
        (folder / "snapshot").write_bytes(_prepare(cache, "WebAssembly", _PREPARE, start))

    scripts = [path.read_bytes() for path in (Path(__file__), *sorted(WEB.glob("worker/*.ts")))]
    name = f"snapshot-{_digest(start[-1].parent.name.encode(), *scripts)}"
    return Runtime(*start, cache.entry(f"{_shelf(cache)}/{name}", fill) / "snapshot")


def own_pack(cache: Cache, patterns: Iterable[str]) -> Path:
    """With these files of the package `grader`."""
    paths = {path for pattern in patterns for path in _PACKAGE.glob(pattern)}
    files = _read(paths, _PACKAGE, f"{APP}/grader")
    return _pack(cache, f"grader-{_digest(pack(files))}", "grader", lambda: files)


def library_packs(cache: Cache, names: Iterable[str]) -> dict[str, Path]:
    """A pack for each of these distributions and all that they require, by name."""
    return {
        name: _pack(cache, folder.name, folder.name, partial(_library_in, folder))
        for name, folder in packages(cache, names).items()
    }


def without_sources(files: PackedFiles) -> PackedFiles:
    """The files of a pack, with the compiled code in the place of each source that has some."""
    files = dict(files)
    for path in [path for path in files if path.endswith(".py") and _as_cached(path) in files]:
        files[f"{path}c"] = files.pop(_as_cached(path))
        del files[path]
    return files


def _library_in(folder: Path) -> PackedFiles:
    needed = (
        path
        for path in folder.rglob("*")
        if path.is_file()
        and "tests" not in path.relative_to(folder).parts[1:-1]
        and path.suffix not in (".pyi", ".a", ".h", ".c", ".pxd")
    )
    return _read(needed, folder, PACKAGES)


def _read(paths: Iterable[Path], folder: Path, home: str) -> PackedFiles:
    """By their path in WebAssembly, where `home` stands for the folder."""
    return {
        f"{home}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in sorted(paths)
    }


def _pack(cache: Cache, name: str, subject: str, read: Callable[[], PackedFiles]) -> Path:
    def fill(folder: Path) -> None:
        files = _compiled(cache, read(), subject, _standard_library(cache))
        (folder / "library.pack").write_bytes(pack(files))

    return cache.entry(f"{_shelf(cache)}/{name}", fill) / "library.pack"


def _standard_library(cache: Cache) -> Path:
    """Pyodide's is all source, which each worker would compile anew."""

    def fill(folder: Path) -> None:
        original, path = npm_package(cache, "pyodide") / "python_stdlib.zip", folder / "python.pack"
        path.write_bytes(pack({_STANDARD_LIBRARY: original.read_bytes()}))
        with zipfile.ZipFile(original) as archive:
            names = (name for name in archive.namelist() if not name.startswith("pyodide/"))
            sources = {
                f"{_STANDARD_LIBRARY}/{name}": archive.read(name)
                for name in names
                if name.endswith(".py")
            }
        # Pyodide leaves it out, and `shelve` needs it.
        home = Path(dbm.__file__).parent
        sources |= _read(home.glob("*.py"), home.parent, _STANDARD_LIBRARY)
        with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
            for name, content in without_sources(_compiled(cache, sources, "Python", path)).items():
                archive.writestr(zipfile.ZipInfo(name[len(_STANDARD_LIBRARY) + 1 :]), content)
        path.write_bytes(pack({_STANDARD_LIBRARY: result.getvalue()}))

    return cache.entry(f"{_shelf(cache)}/standard-library", fill) / "python.pack"


def _compiled(
    cache: Cache, files: PackedFiles, subject: str, standard_library: Path
) -> PackedFiles:
    """With a `.pyc` for each `.py`. Pyodide's own Python has to make those."""
    paths = [path for path in files if path.endswith(".py")]
    sources = {f"/source{path}": files[path] for path in paths}
    sources["/source/paths"] = json.dumps(paths).encode()
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=cache.folder) as folder:
        (given := Path(folder, "sources.pack")).write_bytes(pack(sources))
        start = [*_interpreter(cache), standard_library, given]
        codes = unpack(_prepare(cache, subject, _COMPILE, start))
    return files | {_as_cached(path): code for path, code in codes.items()}


def _interpreter(cache: Cache) -> tuple[Path, Path]:
    pyodide = npm_package(cache, "pyodide")
    return pyodide / "pyodide.asm.mjs", pyodide / "pyodide.asm.wasm"


def _prepare(cache: Cache, subject: str, code: str, files: Sequence[Path]) -> bytes:
    command = deno_command(cache, "deno/prepare.ts", files)
    return cache.run("make", subject, command, cache.folder, deno_variables(cache), code)


def _shelf(cache: Cache) -> str:
    return f"compiled/{npm_package(cache, 'pyodide').name}"


def _as_cached(path: str) -> str:
    folder, _, name = path.rpartition("/")
    return f"{folder}/__pycache__/{name.removesuffix('.py')}.cpython-314.pyc"


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:20]
