"""The course's copy of the rubric, from which next year's marking starts.

Grades follow the journal alone, so a later change of this file alters none.
"""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import tomli_w

from grader.batch.marked.journal import Amendment, Journal, MarkerAction, now
from grader.batch.marked.records import ITEM, RubricItem, item_from
from grader.batch.review.shelf import Shelf
from grader.course import locate
from grader.course.decoding import read_text, write_whole
from grader.course.errors import CourseError
from grader.course.filenames import SOLUTIONS
from grader.course.model import Course
from grader.course.native.toml import parse_toml
from grader.words import Phrase, Words

VERSION = 1


def path_in(course: Course) -> Path | None:
    """Among the solutions, which never leave the course. A handout has no place for it."""
    folder = course.root / SOLUTIONS
    return folder / "rubric.toml" if folder.is_dir() or course.is_imported else None


def id_for(item: RubricItem) -> str:
    """Markers who write the same item have one item."""
    content = item.words, float(item.points), item.exercise, item.target
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:8]


def adopt(path: Path, course: Course, journal: Journal, shelf: Shelf) -> None:
    """Adds the items for this work that the journal has never had. Raises CourseError."""
    items, exercises = _read(path), shelf.exercises
    if others := {item.exercise for item in items}.difference(("", *exercises)):
        for name in sorted(
            others.difference(exercise.name for exercise in locate.exercises(course))
        ):
            raise CourseError(path, None, Phrase("mark.rubric-exercise", name=name))
    known = {
        version.value for subject in journal.subjects(ITEM) for version in journal.history(subject)
    }
    new = [item for item in items if item not in known and item.exercise in ("", *exercises)]
    for item in (item for item in new if item.exercise and item.target):
        if item.target not in (targets := exercises[item.exercise].maxima):
            about = {"exercise": item.exercise, "name": item.target, "names": ", ".join(targets)}
            raise CourseError(path, None, Phrase("mark.rubric-function", **about))
    # Each is the same action on every laptop, so a marker's change replaces it everywhere.
    journal.add(
        MarkerAction(
            f"course-{id_for(item)}", now(), (Amendment((ITEM, id_for(item)), item, (), ""),)
        )
        for item in new
    )


def keep(path: Path, journal: Journal, names: Iterable[str], words: Words) -> None:
    """Brings these items up to date in the course. All others stay as the file has them."""
    items = stored = _read(path)
    for name in names:
        if len(current := journal.items(name)) == 1:
            earlier = {version.value for version in journal.history((ITEM, name))}
            items = [current[0] if item in earlier else item for item in items] + current
    items = [item for item in dict.fromkeys(items) if not item.removed]
    if items == stored:
        return
    head = f"# {words('mark.rubric-head')}\nversion = {VERSION}\n"
    tables = (f"\n[[item]]\n{tomli_w.dumps(dict(_fields(item)))}" for item in items)
    path.parent.mkdir(exist_ok=True)
    write_whole(path, (head + "".join(tables)).encode())


def _read(path: Path) -> list[RubricItem]:
    """Raises CourseError."""
    if not path.exists():
        return []
    fields = parse_toml(read_text(path), path)
    version, tables = fields.pop("version", VERSION), fields.pop("item", [])
    if isinstance(version, int) and version > VERSION:
        raise CourseError(path, None, Phrase("mark.newer", path=path.name))
    if fields or version != VERSION or not isinstance(tables, list):
        raise CourseError(path, None, Phrase("mark.rubric-form"))
    items = []
    for number, table in enumerate(tables, 1):
        try:
            items.append(item_from({"target": table.pop("function", ""), **table}))
        except (ValueError, TypeError, AttributeError) as error:
            raise CourseError(path, None, Phrase("mark.bad-rubric", number=number)) from error
    return items


def _fields(item: RubricItem) -> Iterator[tuple[str, Any]]:
    places = ("exercise", item.exercise), ("function", item.target)
    yield from ((name, value) for name, value in places if value)
    yield from (("points", item.points), ("words", item.words))
