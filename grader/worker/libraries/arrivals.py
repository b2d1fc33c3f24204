"""Tells when a program has imported a library, so that the worker never has to."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


class Arrivals:
    def __init__(self) -> None:
        self._waiting: dict[str, Callable[[Any], None]] = {}
        self._stand_ins: dict[str, Callable[[Any], None]] = {}
        sys.meta_path.insert(0, self)

    def stand_in(self, module: str, fill: Callable[[Any], None]) -> None:
        """In place of that library, a program gets an empty module that `fill` has been at."""
        self._stand_ins[module] = fill

    def expect(self, module: str, then: Callable[[Any], None]) -> None:
        self._waiting[module] = then

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name in self._stand_ins:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path) if name in self._waiting else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_tell(module: Any) -> None:
                run(module)
                if module.__name__ == name:  # The modules of a zip share their loader.
                    self._waiting[name](module)

            spec.loader.exec_module = run_and_tell  # type: ignore[method-assign]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: Any) -> None:
        self._stand_ins[module.__name__](module)
