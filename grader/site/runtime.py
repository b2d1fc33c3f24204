"""Python for the browser: the interpreter, the judge, and the libraries that a course needs."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.utils import canonicalize_name

from grader.course.model import Form, Suite
from grader.course.work.project import imported_by
from grader.hosts.wasm.inside.likeness import PACKAGES
from grader.hosts.wasm.packs import PackedFiles, pack, unpack
from grader.hosts.wasm.runtime import library_packs, own_pack, runtime, without_sources
from grader.site.assets import Asset, Assets, digest_of, packed
from grader.site.browser.work import PageData
from grader.supplies.cache import Cache, SupplyError
from grader.supplies.scripts import bundle

_JUDGE = (
    *("explaining.py", "pipeline.py", "version.py", "hosts/choice.py", "hosts/browser/host.py"),
    *("site/__init__.py", "site/browser/*.py", "words/*.py", "words/*.toml"),
    *(f"{name}/**/*.py" for name in ("course", "execution", "feedback", "judge", "search")),
)
_SENT_AS_TEXT = "/oracle_program.py"
"""The judge sends this to a worker. Of the rest it gets only the compiled code."""
_NEVER_LOADED = {
    "pytest": r"/pygments/lexers/(?!(__init__|_mapping|diff|python)\.)",
    "hypothesis": r"/hypothesis/extra/hypofuzz/",
}
"""What comes with each of these, and would be a tenth of a whole site."""


class Supplier:
    """Adds to a site's assets. Its methods raise SupplyError."""

    def __init__(self, cache: Cache, assets: Assets) -> None:
        self.cache, self._assets = cache, assets
        self.libraries: dict[str, list[Asset]] = {}
        """By the name of a module."""
        self._tried: dict[str, bool] = {}
        self.interpreter = self._add_interpreter()
        """As `Runtime` in `web/engine/course.ts`, without the libraries."""

    def _add_interpreter(self) -> PageData:
        files = runtime(self.cache)
        sources = unpack(own_pack(self.cache, _JUDGE).read_bytes())
        for path in library_packs(self.cache, ["charset-normalizer"]).values():
            sources |= unpack(path.read_bytes())
        judge = without_sources(sources)
        judge |= {path: sources[path] for path in sources if path.endswith(_SENT_AS_TEXT)}
        script = (bundle(self.cache, "engine/inside/main.ts") / "main.js").read_bytes()
        return {
            "engine": self._assets.add(script, ".js"),
            "script": self._add(files.script.read_bytes()),
            "wasm": self._add(files.wasm.read_bytes()),
            "snapshot": self._add(files.snapshot.read_bytes()),
            "packs": [
                self._add(path.read_bytes()) for path in (files.standard_library, files.worker)
            ],
            "judge": self._add(pack(judge)),
        }

    def add_library(self, distribution: str) -> bool:
        """With those that it requires. Gives whether WebAssembly has it."""
        name = canonicalize_name(distribution)
        if name not in self._tried:
            self._tried[name] = self._add_library(name)
        return self._tried[name]

    def _add_library(self, name: str) -> bool:
        try:
            paths = library_packs(self.cache, [name]).values()
        except SupplyError as error:
            problem = error.problem
            # One that is pinned is known to have a wheel, so then the download has failed.
            if problem.key != "supplies.fetch.failed" or "==" in str(problem.values["subject"]):
                raise
            return False
        contents = [_for_download(path, _NEVER_LOADED.get(name)) for path in paths]
        assets = [self._add(pack(files)) for files in contents]
        for module in {module for files in contents for module in _modules_in(files)}:
            self.libraries[module] = min(self.libraries.get(module, assets), assets, key=len)
        return True

    def _add(self, content: bytes) -> Asset:
        """Packing takes seconds, so it is done once."""

        def fill(folder: Path) -> None:
            (folder / "packed").write_bytes(packed(content))

        folder = self.cache.entry(f"site/{digest_of(content)}", fill)
        return self._assets.add((folder / "packed").read_bytes(), ".bin")


def distributions_for(suite: Suite, programs: PackedFiles) -> set[str]:
    """Those of this installation that the checks import, or the reference and the stubs."""
    code = {
        name: content for name, content in (*suite.files, *suite.test_files) if name.endswith(".py")
    }
    code |= {**programs, "given.py": suite.given.encode()}
    code |= {"checks.py": suite.declarations.text.encode()} if suite.declarations else {}
    paths = {path for name in code for path in imported_by(name, code[name])}
    own = {name.partition("/")[0].removesuffix(".py") for name in code}
    modules = {path.partition("/")[0].removesuffix(".py") for path in paths}
    modules -= {"grader", *own, *sys.stdlib_module_names}
    installed = _installed() if modules else {}
    found = {name for module in modules for name in installed.get(module, ())}
    forms = {check.form for check in suite.checks}
    found |= {"pytest"} if forms & {Form.TEST, Form.FAULTS} else set()
    return found | ({"hypothesis"} if Form.PROPERTY in forms else set())


_installed = cache(metadata.packages_distributions)


def _for_download(library: Path, left_out: str | None) -> PackedFiles:
    files = without_sources(unpack(library.read_bytes()))
    return {path: files[path] for path in files if not (left_out and re.search(left_out, path))}


def _modules_in(paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        name = path.removeprefix(f"{PACKAGES}/").partition("/")[0]
        module, _, suffix = name.partition(".")
        if module.isidentifier() and suffix.rpartition(".")[2] in ("", "py", "pyc", "so"):
            yield module
