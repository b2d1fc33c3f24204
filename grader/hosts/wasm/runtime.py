"""Makes what a Python in WebAssembly starts from, once, in the cache. Raises SupplyError."""

import dbm
import hashlib
import io
import json
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.hosts.wasm.inside.likeness import PACKAGES
from grader.hosts.wasm.packs import Files, pack, unpack
from grader.supplies.cache import WEB, Cache
from grader.supplies.scripts import deno_command, deno_variables, npm_package
from grader.supplies.wheels import packages

APP = "/app"
"""Where the package `grader` lies in WebAssembly."""
_STANDARD_LIBRARY = "/lib/python314.zip"
_PACKAGE = Path(__file__).parents[2]
_WORKERS_PART = (
    *("__init__.py", "script/**/*.py", "worker/**/*.py", "hosts/__init__.py"),
    *(
        "hosts/interface.py",
        "hosts/inside/*.py",
        "hosts/wasm/__init__.py",
        "hosts/wasm/inside/*.py",
    ),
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
    pyodide = npm_package(cache, "pyodide")
    start = (pyodide / "pyodide.asm.mjs", pyodide / "pyodide.asm.wasm", _standard_library(cache))
    sources = own_files(_WORKERS_PART)

    def fill(folder: Path) -> None:
        worker = folder / "worker.pack"
        worker.write_bytes(pack(compiled(cache, sources, keeps_sources=True)))
        snapshot = _prepare(cache, "WebAssembly", _PREPARE, [*start, worker])
        (folder / "snapshot").write_bytes(snapshot)

    scripts = [path.read_bytes() for path in sorted(WEB.glob("worker/*.ts"))]
    digest = _digest(pack(sources), Path(__file__).read_bytes(), *scripts)
    folder = cache.entry(f"{_shelf(cache)}/worker-{digest}", fill)
    return Runtime(*start, folder / "worker.pack", folder / "snapshot")


def own_files(patterns: Iterable[str]) -> Files:
    """Those of the package `grader`, by their path in WebAssembly."""
    paths = sorted({path for pattern in patterns for path in _PACKAGE.glob(pattern)})
    return {f"{APP}/grader/{_below(_PACKAGE, path)}": path.read_bytes() for path in paths}


def compiled(
    cache: Cache, files: Files, subject: str = "grader", keeps_sources: bool = False
) -> Files:
    """With a `.pyc` for each `.py`. Pyodide's own Python has to make those."""
    ready = _compiled(cache, files, subject, _standard_library(cache))
    if keeps_sources:
        return files | {_as_cached(path): ready[path] for path in ready if path not in files}
    return ready


def library_packs(
    cache: Cache, names: Iterable[str], keeps_sources: bool = True
) -> dict[str, Path]:
    """A pack for each of these distributions and all that they require, by name."""
    found = packages(cache, names)
    return {name: _library_pack(cache, found[name], keeps_sources) for name in found}


def _library_pack(cache: Cache, source: Path, keeps_sources: bool) -> Path:
    def fill(folder: Path) -> None:
        paths = {_below(source, path): path for path in sorted(source.rglob("*")) if path.is_file()}
        files = {
            f"{PACKAGES}/{name}": path.read_bytes()
            for name, path in paths.items()
            if "/tests/" not in name and path.suffix not in (".pyi", ".a", ".h", ".c", ".pxd")
        }
        ready = compiled(cache, files, source.name, keeps_sources)
        (folder / "library.pack").write_bytes(pack(ready))

    name = source.name + ("" if keeps_sources else "-without-sources")
    return cache.entry(f"{_shelf(cache)}/{name}", fill) / "library.pack"


def _standard_library(cache: Cache) -> Path:
    """Pyodide's is all source, which each worker would compile anew."""

    def fill(folder: Path) -> None:
        original, path = npm_package(cache, "pyodide") / "python_stdlib.zip", folder / "python.pack"
        path.write_bytes(pack({_STANDARD_LIBRARY: original.read_bytes()}))
        with zipfile.ZipFile(original) as archive:
            names = (name for name in archive.namelist() if not name.startswith("pyodide/"))
            files = {f"{_STANDARD_LIBRARY}/{name}": archive.read(name) for name in names}
        sources = {name: content for name, content in files.items() if name.endswith(".py")}
        # Pyodide leaves it out, and `shelve` needs it.
        for file in sorted(Path(dbm.__file__).parent.glob("*.py")):
            sources[f"{_STANDARD_LIBRARY}/dbm/{file.name}"] = file.read_bytes()
        with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
            for name, content in _compiled(cache, sources, "Python", path).items():
                archive.writestr(zipfile.ZipInfo(name[len(_STANDARD_LIBRARY) + 1 :]), content)
        path.write_bytes(pack({_STANDARD_LIBRARY: result.getvalue()}))

    return cache.entry(f"{_shelf(cache)}/standard-library", fill) / "python.pack"


def _compiled(cache: Cache, files: Files, subject: str, standard_library: Path) -> Files:
    paths = [path for path in files if path.endswith(".py")]
    sources = {f"/source{path}": files[path] for path in paths}
    sources["/source/paths"] = json.dumps(paths).encode()
    pyodide = npm_package(cache, "pyodide")
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=cache.folder) as folder:
        (given := Path(folder, "sources.pack")).write_bytes(pack(sources))
        start = [pyodide / "pyodide.asm.mjs", pyodide / "pyodide.asm.wasm", standard_library, given]
        codes = unpack(_prepare(cache, subject, _COMPILE, start))
    return {path + "c" * (path in codes): codes.get(path, files[path]) for path in files}


def _prepare(cache: Cache, subject: str, code: str, files: list[Path]) -> bytes:
    command = deno_command(cache, "deno/prepare.ts", files)
    return cache.run("make", subject, command, cache.folder, deno_variables(cache), code)


def _shelf(cache: Cache) -> str:
    return f"compiled/{npm_package(cache, 'pyodide').name}"


def _as_cached(path: str) -> str:
    folder, _, name = path.rpartition("/")
    return f"{folder}/__pycache__/{name.removesuffix('.pyc')}.cpython-314.pyc"


def _below(folder: Path, path: Path) -> str:
    return path.relative_to(folder).as_posix()


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:20]
