"""Which exercises leave the course. Where it has sets, none leaves unless it is asked for."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.authoring.shipping.copies import course_folder, exercise_folder
from grader.authoring.shipping.requirements import REQUIREMENTS
from grader.authoring.shipping.update import Manifest, read_manifest
from grader.course import locate
from grader.course.dodona.repository import INHERITED
from grader.course.errors import UserError
from grader.course.filenames import RECORDING, SETTINGS
from grader.course.model import Course, Exercise
from grader.course.native.settings import read_course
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


def asked_for(course: Course, asked: Selection) -> Shipment:
    """Raises UserError where the course has sets and nothing is named."""
    sets = course.term.sets
    names = ", ".join(known.name for known in sets) or "-"
    if (asked.set_name is not None) + asked.everything + bool(asked.exercises) > 1:
        raise UserError(Phrase("shipping.one-choice"))
    if asked.exercises:
        named = (locate.find_exercise(course, name) for name in asked.exercises)
        return Shipment(_distinct(list(named)), [])
    if asked.set_name is not None:
        if not (chosen := course.term.find(asked.set_name)):
            raise UserError(Phrase("stop.no-set", name=asked.set_name, names=names))
        return Shipment(_members(course, [chosen]), [chosen])
    if sets and not asked.everything:
        raise UserError(Phrase("shipping.which-set", names=names))
    return Shipment(locate.selection(course, None), list(sets))


def for_update(
    course: Course,
    asked: Sequence[Selection],
    earlier: Manifest | None,
    is_there: Callable[[Exercise], bool],
) -> Shipment:
    """What a handout or a site holds already, and what is asked for."""
    adds_nothing = earlier and list(asked) == [Selection()] and (course.term.sets or earlier.by_set)
    new = [] if adds_nothing else [asked_for(course, part) for part in asked]
    names = {known.name for part in new for known in part.sets}.union(
        earlier.sets if earlier else ()
    )
    sets = [known for known in course.term.sets if known.name in names]
    added = [exercise for part in new for exercise in part.exercises]
    present = filter(is_there, locate.selection(course, None)) if earlier else ()
    exercises = _distinct([*_members(course, sets), *added, *present])
    return Shipment(exercises, sets) if exercises else asked_for(course, asked[0])


def manifest_for(
    course: Course, shipment: Shipment, asked: Selection, earlier: Manifest | None
) -> Manifest:
    by_set = asked.set_name is not None or bool(earlier and earlier.by_set and not asked.everything)
    return Manifest({}, tuple(known.name for known in shipment.sets), by_set, course.is_exam)


def kept_private(course: Course, shipment: Shipment) -> list[Phrase]:
    sets = [known for known in course.term.sets if known not in shipment.sets]
    named = {name for known in sets for name in locate.weights_of(course, known)}
    named.update(exercise.name for exercise in shipment.exercises)
    names = [known.name for known in sets]
    names += [own.name for own in locate.exercises(course) if own.name not in named]
    return [Phrase("shipping.private", names=", ".join(names))] if names else []


def earlier_handout(course: Course, root: Path) -> Manifest | None:
    """None for a folder that is no handout. Without a manifest, its own files say what it holds."""
    if manifest := read_manifest(root):
        return manifest
    settings = root / (INHERITED if course.is_imported else f"{course_folder(course)}/{SETTINGS}")
    if not (settings.is_file() and (root / REQUIREMENTS).is_file()):
        return None
    copy = None if course.is_imported else read_course(settings)
    listed = [known.name for known in copy.term.sets] if copy else []
    public = tuple(
        known.name
        for known in course.term.sets
        if known.name in listed
        and any(is_handed_out(own, root) for own in _members(course, [known]))
    )
    return Manifest({}, public, bool(listed), bool(copy and copy.is_exam))


def is_handed_out(exercise: Exercise, root: Path) -> bool:
    return (root / exercise_folder(exercise) / RECORDING).exists()


def _members(course: Course, sets: Sequence[ExerciseSet]) -> list[Exercise]:
    return [exercise for known in sets for exercise, _ in locate.members(course, known)]


def _distinct(exercises: list[Exercise]) -> list[Exercise]:
    return list({exercise.name: exercise for exercise in exercises}.values())
