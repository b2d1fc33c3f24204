"""A log of how the real generators of `random` and numpy are used. It decides nothing."""

import random
import sys
from collections.abc import Callable
from typing import Any

from grader.script.observations import NUMPY
from grader.worker.libraries.arrivals import Arrivals

_MAX_RUNS = 20
# A logged draw takes twice as long, and a simulation must not pay for that.
_MAX_LOGGED = 100_000


class Draws:
    """`runs` holds `[way, count]` pairs; a way is a number of outcomes, or a word."""

    def __init__(self, arrivals: Arrivals) -> None:
        self.runs: list[list[Any]] = []
        self._count = 0
        self._generator: Any = random.seed.__self__  # type: ignore[attr-defined]
        self._seed, self._float = random.seed, random.random
        self._below = self._generator._randbelow
        self.numpy: Any = None
        """Its module `random`, once the program has imported that."""
        self._number, self._numpy_state = 0, ()
        arrivals.expect("numpy.random", self._watch_numpy)
        random.seed = self._logged("seed", self._seed_as_asked)
        self._log()

    def seed(self, number: int) -> None:
        """A case begins."""
        if self._count >= _MAX_LOGGED:
            self._log()
        self._count = 0
        self._seed(number)
        self._seed_numpy(number)

    def note_numpy(self) -> None:
        """Its draws cannot be counted, but they leave its generator in another state."""
        if (state := self._state_of_numpy()) != self._numpy_state:
            self._numpy_state = state
            self._note(NUMPY)

    def _seed_as_asked(self, a: Any = None, version: int = 2) -> None:
        self._seed(a, version)
        if type(a) is int and sys._getframe(2).f_code.co_filename == "<script>":
            self._seed_numpy(a)

    def _seed_numpy(self, number: int) -> None:
        self._number = number % (1 << 32)
        if self.numpy:
            self.numpy.seed(self._number)
            self._numpy_state = self._state_of_numpy()

    def _state_of_numpy(self) -> Any:
        _, keys, *rest = self.numpy.get_state()
        return int(keys[0]), *rest

    def _watch_numpy(self, module: Any) -> None:
        make = module.default_rng

        def default_rng(seed: Any = None) -> Any:
            """Without a seed of its own it gets the case's, and each further one the next."""
            if seed is None:
                self._note("generator")
                seed, self._number = self._number, self._number + 1
            return make(seed)

        self.numpy, module.default_rng = module, default_rng
        self._seed_numpy(self._number)

    def _log(self) -> None:
        def logged_below(outcomes: int) -> Any:
            self._note(str(min(outcomes, 1 << 63)))
            return self._below(outcomes)

        self._draw_with(logged_below, self._logged("float", self._float))

    def _draw_with(self, below: Callable[[int], int], fraction: Callable[[], float]) -> None:
        self._generator._randbelow = below
        self._generator.random = random.random = fraction

    def _logged(self, way: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def logged(*args: Any, **options: Any) -> Any:
            self._note(way)
            return function(*args, **options)

        return logged

    def _note(self, way: str) -> None:
        self._count += 1
        if self._count >= _MAX_LOGGED:
            self._draw_with(self._below, self._float)
        elif self.runs and self.runs[-1][0] == way:
            self.runs[-1][1] += 1
        elif len(self.runs) < _MAX_RUNS:
            self.runs.append([way, 1])
