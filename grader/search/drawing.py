"""Draws inputs for a declaration with Hypothesis, and turns each into a script."""

import contextlib
import copy
import os
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from grader.course.declarations import Declaration
from grader.course.model import MAIN, Form
from grader.judge.scenarios.conversation import Conversation
from grader.judge.scenarios.proxy import converse, steps_of_call
from grader.script.steps import Seed, Step, Write, run_with
from grader.search import days
from grader.words import Phrase

SHORT_RUN = 40
"""Cases are drawn in runs of this many, so that one that fails is soon drawn again."""

_T = TypeVar("_T")
_RANDOM_SEEDS = st.integers(0, 9999)


class Drawn(NamedTuple):
    arguments: Sequence[Any]
    files: dict[str, str]
    seed: int | None
    day: date | None = None

    @property
    def opening(self) -> list[Step]:
        steps: list[Step] = [Write(name, text) for name, text in self.files.items()]
        steps += [] if self.seed is None else [Seed(self.seed)]
        return [*steps, days.step_for(self.day)] if self.day else steps

    def dated(self, stated: date, seed: int) -> "Drawn":
        """Seed 0, to which a failure shrinks, gives the stated day."""
        source = random.Random(f"{seed} {self.arguments!r}").random

        def below(limit: int) -> int:
            return int(source() * limit)

        day = days.drawn_day(stated, below)
        day = days.near_input(day, self.arguments, below) if below(2) else day
        return self._replace(day=day if seed else stated)


class Enough(BaseException):
    """Ends a search from inside its test."""


def inputs(
    declaration: Declaration, seeded: bool, day: date | None = None
) -> st.SearchStrategy[Drawn]:
    """With the `day` of an example, each gets a day."""
    arguments = declaration.arguments
    undated = st.tuples(
        st.tuples(*declaration.strategies) if arguments is None else arguments,
        st.just({}) if declaration.files is None else declaration.files,
        _RANDOM_SEEDS if seeded else st.none(),
    ).map(lambda parts: Drawn(*parts))
    return st.builds(Drawn.dated, undated, st.just(day), _RANDOM_SEEDS) if day else undated


def search(
    strategy: st.SearchStrategy[_T], test: Callable[[_T], None], seed: int, examples: int
) -> None:
    """Run `test` on drawn inputs. Hypothesis shrinks one for which it raises, and re-raises."""
    _keep_caches_out_of_the_course()

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        print_blob=False,
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def run(drawn: _T) -> None:
        test(drawn)

    with _without_local_constants(), contextlib.suppress(Enough):
        run()


def script_for(declaration: Declaration, drawn: Drawn, reference: Conversation) -> list[Step]:
    """A property or scenario is run against the reference to learn its steps."""
    if declaration.function:
        arguments = copy.deepcopy(drawn.arguments)
        returned = converse(reference, declaration.function, drawn.opening, arguments)
        if declaration.form is Form.SCENARIO:
            return reference.scenario_script()
        if returned is not None:
            raise TypeError(Phrase("declared.returns"))
        return reference.steps
    if declaration.target and declaration.target != MAIN:
        return [*drawn.opening, *steps_of_call(declaration.target, list(drawn.arguments))]
    parts = [part if isinstance(part, list | tuple) else [part] for part in drawn.arguments]
    return [*drawn.opening, run_with(line for part in parts for line in part)]


@contextlib.contextmanager
def _without_local_constants() -> Iterator[None]:
    """Hypothesis mixes in the literals of each imported module whose file lies outside a library.

    One seed would then draw other cases in each command. It has no setting for this, so while it
    draws, those modules do not say where their files are. Nor do Python's own: telling them from
    local ones takes Hypothesis longer than shrinking does.
    """
    spaces = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    files = [(space, space.get("__file__")) for space in spaces if type(space) is dict]
    local = [
        (space, file)
        for space, file in files
        if isinstance(file, str) and "site-packages" not in file
    ]
    for space, _ in local:
        space["__file__"] = None
    try:
        yield
    finally:
        for space, file in local:
            space["__file__"] = file


def _keep_caches_out_of_the_course() -> None:
    if "HYPOTHESIS_STORAGE_DIRECTORY" not in os.environ:
        home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        set_hypothesis_home_dir(Path(home or os.path.expanduser("~/.cache"), "oefengrader"))
