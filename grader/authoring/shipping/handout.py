"""The students' copy of a course: which exercises it holds, where, and what surrounds them."""

import tomllib
from collections.abc import Collection, Sequence
from pathlib import Path

import tomli_w

from grader.authoring.files import Files
from grader.authoring.scaffold import FOLDER_IN
from grader.authoring.shipping.update import Manifest
from grader.authoring.templating import filled, repository_files
from grader.course import filenames, locate
from grader.course.decoding import read_bytes, read_text
from grader.course.errors import UserError
from grader.course.filenames import SETTINGS
from grader.course.model import LANGUAGES, Course, Exercise, in_language


def refuse_destination(course: Course, root: Path) -> None:
    """Raises UserError where a handout would be mixed with a course or its references."""
    place = root.resolve()
    own = (course.folder, course.root / filenames.SOLUTIONS)
    if any(place.is_relative_to(folder) or folder.is_relative_to(place) for folder in own):
        raise UserError(f"{root} overlaps with the course itself; choose a folder of its own")
    if (place / filenames.SOLUTIONS).exists():
        raise UserError(f"{root} holds a {filenames.SOLUTIONS} folder; choose a folder of its own")


def course_folder(course: Course) -> str:
    """The name under which the exercises are found from the root of a copy."""
    return course.folder.name if course.folder.name in filenames.FOLDERS else FOLDER_IN["en"]


def exercise_folder(exercise: Exercise) -> str:
    """Its folder in a copy."""
    course = exercise.course
    return exercise.name if course.dodona else f"{course_folder(course)}/{exercise.name}"


def selection(
    course: Course, root: Path, wanted: str | None, earlier: Manifest | None
) -> tuple[list[Exercise], Manifest]:
    """What the folder holds already, and the set that is wanted. No other set comes unasked."""
    every, sets = locate.selection(course, None), course.term.sets
    named = None if wanted is None else course.term.find(wanted)
    if wanted is not None and not named:
        names = ", ".join(one.name for one in sets) or "-"
        raise UserError(f"{SETTINGS} has no set {wanted!r}; it has: {names}")
    by_set = earlier.by_set if earlier else bool(named)
    if earlier or named:
        public = [one for one in sets if one is named or (earlier and one.name in earlier.sets)]
    else:
        public = list(sets)
    in_public_sets = [exercise for one in public for exercise, _ in locate.members(course, one)]
    present = [one for one in every if (root / exercise_folder(one) / filenames.RECORDING).exists()]
    in_no_set = []
    if not (by_set or named):
        in_sets = [exercise for one in sets for exercise, _ in locate.members(course, one)]
        in_no_set = [one for one in every if one not in in_sets]
    chosen = list({one.name: one for one in (*in_public_sets, *present, *in_no_set)}.values())
    if not chosen:
        raise UserError("say with --set which set to hand out")
    return chosen, Manifest(sets=tuple(one.name for one in public), by_set=by_set)


def without_others(course: Course, paths: list[Path], chosen: Sequence[Exercise]) -> list[Path]:
    """A statement may link to an exercise that is still private."""
    private = [one.folder for one in locate.exercises(course) if one not in chosen]
    return [path for path in paths if not any(map(path.is_relative_to, private))]


def settings_file(course: Course, public_sets: Collection[str]) -> Files:
    """`course.toml` without the other sets. It is written anew: a comment may be about them."""
    if all(one.name in public_sets for one in course.term.sets):
        return course_files(course, [])
    values = tomllib.loads(read_text(course.folder / SETTINGS))
    values["sets"] = {name: one for name, one in values["sets"].items() if name in public_sets}
    return {f"{course_folder(course)}/{SETTINGS}": tomli_w.dumps(values).encode()}


def course_files(course: Course, paths: Sequence[Path]) -> Files:
    """`course.toml` and these files of the course's folder, by their path in a copy."""
    return {
        f"{course_folder(course)}/{path.relative_to(course.folder).as_posix()}": read_bytes(path)
        for path in (course.folder / SETTINGS, *paths)
    }


def surroundings(course: Course, first: Exercise, language: str) -> Files:
    """The CI files, and a README in each language."""
    readmes = {one: "README.md" if one == language else f"README.{one}.md" for one in LANGUAGES}
    stub = first.stub.relative_to(course.folder).as_posix()
    values = {
        "titles": {one: " ".join(in_language(course.titles, one).split()) for one in LANGUAGES},
        "readmes": readmes,
        "handle": first.handle,
        "stub": stub if course.dodona else f"{course_folder(course)}/{stub}",
    }
    texts = {name: filled(f"student/README.{one}.md", **values) for one, name in readmes.items()}
    return {**texts, **repository_files("student")}
