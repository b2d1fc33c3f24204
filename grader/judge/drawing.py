"""Draws inputs for a declaration with Hypothesis, and turns each into a script."""

import contextlib
import copy
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from grader.course.declarations import Declaration
from grader.course.model import MAIN, Form
from grader.judge import scripts
from grader.judge.observation import Step
from grader.judge.proxy import Conversation

SHORT_RUN = 40
"""Cases are drawn in runs of this many, so that one that fails is soon drawn again."""

_RANDOM_SEEDS = st.integers(0, 9999)


class Drawn(NamedTuple):
    arguments: Sequence[Any]
    files: dict[str, str]
    seed: int | None

    @property
    def opening(self) -> list[Step]:
        steps: list[Step] = [["write", name, text] for name, text in self.files.items()]
        return steps if self.seed is None else [*steps, ["seed", self.seed]]


class Enough(BaseException):
    """Ends a search from inside its test."""


def inputs(declaration: Declaration, seeded: bool) -> st.SearchStrategy[Drawn]:
    arguments = declaration.arguments
    return st.tuples(
        st.tuples(*declaration.strategies) if arguments is None else arguments,
        st.just({}) if declaration.files is None else declaration.files,
        _RANDOM_SEEDS if seeded else st.none(),
    ).map(Drawn._make)


def search(
    strategy: st.SearchStrategy[Drawn], test: Callable[[Drawn], None], seed: int, examples: int
) -> None:
    """Run `test` on drawn inputs. Hypothesis shrinks one for which it raises, and re-raises."""
    _keep_caches_out_of_the_course()
    _ignore_local_constants()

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
    def run(drawn: Drawn) -> None:
        test(drawn)

    try:
        run()
    except Enough:
        pass


def script_for(declaration: Declaration, drawn: Drawn, reference: Conversation) -> list[Step]:
    """A law or scenario is run against the reference to learn its steps."""
    if declaration.function:
        arguments = copy.deepcopy(drawn.arguments)
        verdict = reference.hold(declaration.function, drawn.opening, arguments)
        if declaration.form is Form.LAW and verdict is not None:
            raise TypeError("a property decides with `assert`; what it returns would be ignored")
        return reference.steps
    if declaration.target != MAIN:
        return [*drawn.opening, ["call", declaration.target, list(drawn.arguments)]]
    parts = [part if isinstance(part, list | tuple) else [part] for part in drawn.arguments]
    return [*drawn.opening, scripts.run_step(line for part in parts for line in part)]


def _ignore_local_constants() -> None:
    """Hypothesis mixes in literals from whatever local modules happen to be imported.

    One seed would then draw other cases in each command, and it has no setting for this.
    """
    with contextlib.suppress(ImportError, AttributeError):
        from hypothesis.internal.conjecture import providers

        none_yet = providers._local_constants
        providers._get_local_constants = lambda: none_yet


def _keep_caches_out_of_the_course() -> None:
    if "HYPOTHESIS_STORAGE_DIRECTORY" not in os.environ:
        home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        set_hypothesis_home_dir(Path(home or os.path.expanduser("~/.cache"), "oefengrader"))
