"""Which exercises leave the course. Where it has sets, none leaves unless it is asked for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.course import locate
from grader.course.errors import UserError
from grader.course.model import Course, Exercise
from grader.course.sets import ExerciseSet
from grader.words import Phrase


class Selection(NamedTuple):
    """What the command line names."""

    set_name: str | None = None
    everything: bool = False
    exercises: Sequence[str] = ()


class Shipment(NamedTuple):
    exercises: list[Exercise]
    sets: list[ExerciseSet]
    """Those that the copy's `course.toml` has."""
    by_set: bool = False
    """Whether it is made by set, so that no exercise comes unasked even if the sets are gone."""


def asked_for(course: Course, asked: Selection) -> Shipment:
    """Raises UserError where the course has sets and nothing is named."""
    if (asked.set_name is not None) + asked.everything + bool(asked.exercises) > 1:
        raise UserError(Phrase("shipping.one-choice"))
    if asked.exercises:
        return Shipment(
            distinct(locate.find_exercise(course, exercise) for exercise in asked.exercises), []
        )
    if asked.set_name is not None:
        chosen = course.term.named(asked.set_name)
        return Shipment(locate.members(course, chosen), [chosen], by_set=True)
    if course.term.sets and not asked.everything:
        raise UserError(Phrase("shipping.which-set", names=course.term.names))
    return Shipment(locate.selection(course, None), list(course.term.sets))


def distinct(exercises: Iterable[Exercise]) -> list[Exercise]:
    return list({exercise.name: exercise for exercise in exercises}.values())
