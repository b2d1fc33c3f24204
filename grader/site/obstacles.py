"""Finds the exercises that cannot run in a browser, before a pupil does."""

from typing import NamedTuple

from grader import pipeline
from grader.authoring.shipping import requirements
from grader.course.model import Course, Exercise, Suite
from grader.course.native.references import reference_files
from grader.course.work.submission import Submission
from grader.execution.errors import UnfitHostError
from grader.execution.workers import Workers
from grader.judge.engine import judge
from grader.site.assets import digest_of
from grader.site.runtime import Supplier, distributions_for
from grader.words import Phrase

_TIME_ZONES = "tzdata"
"""`zoneinfo` imports it where the system has none."""


class Obstacle(NamedTuple):
    for_teacher: Phrase
    for_pupil: Phrase


def add_requirements(course: Course, supplier: Supplier) -> None:
    """A pupil may use these in any exercise, as far as a browser can have them."""
    for name in (_TIME_ZONES, *requirements.names_in(requirements.of_course(course)[0])):
        supplier.add_library(name)


def obstacle_to(
    exercise: Exercise, suite: Suite, supplier: Supplier, native: Workers, wasm: Workers
) -> Obstacle | None:
    """It adds the libraries that the exercise needs, and tries the reference with those.

    Raises WorkerError.
    """
    files = reference_files(exercise, suite.file_names) if exercise.reference.exists() else {}
    for name in sorted(distributions_for(suite, files)):
        if not supplier.add_library(name):
            for_teacher = Phrase("site.no-wheel", name=exercise.name, package=name)
            return Obstacle(for_teacher, Phrase("engine.no-package", name=name))
    reference = pipeline.reference_of(exercise, suite)
    # Trying one takes a second, and a course may have a thousand.
    tried = repr((suite, reference and reference.sources, supplier.interpreter))
    passed = f"site/passed-{digest_of(tried.encode(errors='replace'))}"
    if not reference or (supplier.cache.folder / passed).exists():
        return None
    if not (problem := _problem_in(suite, reference, native, wasm)):
        supplier.cache.entry(passed, lambda _: None)
        return None
    for_teacher = Phrase("site.differs", name=exercise.name, problem=problem)
    return Obstacle(for_teacher, Phrase("engine.differs"))


def _problem_in(suite: Suite, reference: Submission, native: Workers, wasm: Workers) -> object:
    """What goes wrong in WebAssembly alone: a Dodona sample solution may fail anywhere."""
    try:
        there = judge(suite, reference, wasm)
    except UnfitHostError as error:
        return error
    if there.all_pass:
        return None
    outcomes = zip(judge(suite, reference, native).outcomes, there.outcomes, strict=False)
    lost = (
        outcome.check.name for outcome, other in outcomes if other.failure and not outcome.failure
    )
    return next(lost, None)
