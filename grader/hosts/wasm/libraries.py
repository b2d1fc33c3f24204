"""Gives a program in WebAssembly the libraries that it would find on this machine."""

import sys
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import metadata
from importlib.machinery import BuiltinImporter, PathFinder
from pathlib import Path
from typing import Literal

from grader.hosts.inside.policy import Policy
from grader.hosts.native.command import library_folders
from grader.hosts.wasm.runtime import library_packs
from grader.supplies.cache import Cache, SupplyError
from grader.worker.scratch import canonical

Found = list[Path] | Literal["lacking", "unknown"]
"""The packs for a module. One that is `unknown` could not be imported natively either."""
_TIME_ZONES = "tzdata"
"""Natively, `zoneinfo` has the system's."""


class Libraries:
    def __init__(self, cache: Cache) -> None:
        self.protected: Sequence[str] = ()
        self.problems: dict[str, SupplyError] = {}
        """For a module that is lacking, why it could not be fetched."""
        self._cache = cache
        self._found: dict[str, Found] = {}

    def find(self, module: str) -> Found:
        """For a top-level module that Pyodide's standard library does not have."""
        if module not in self._found:
            self._found[module] = self._looked_up(module)
        return self._found[module]

    def _looked_up(self, module: str) -> Found:
        if module in sys.stdlib_module_names:
            is_here = BuiltinImporter.find_spec(module) or PathFinder.find_spec(module)
            return "lacking" if is_here else "unknown"
        if module != _TIME_ZONES and not self._is_installed(module):
            return "unknown"
        names = [module] if module == _TIME_ZONES else self._distributions.get(module, [])
        try:
            return [*library_packs(self._cache, names).values()] or "lacking"
        except SupplyError as error:
            self.problems[module] = error
            return "lacking"

    def _is_installed(self, module: str) -> bool:
        folders = library_folders()
        if not (module.isidentifier() and (spec := PathFinder.find_spec(module, folders))):
            return False
        policy = Policy(folders, [*self.protected])
        places = spec.submodule_search_locations or [spec.origin or ""]
        return all(policy.may_read(canonical(place)) for place in places)

    @cached_property
    def _distributions(self) -> Mapping[str, list[str]]:
        return metadata.packages_distributions()
