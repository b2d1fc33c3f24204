"""Finds a Dodona repository's exercises, and the configuration that each inherits."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from grader.course.decoding import read_text
from grader.course.errors import CourseError
from grader.course.model import Course, Exercise, Limits
from grader.words import Phrase

CONFIG, INHERITED = "config.json", "dirconfig.json"
TURTLE, _DRAWING = "turtle", "solution.py"
_PARTS = ("evaluation", "description", "solution")
# Dodona's own time limit, which is for a whole submission.
_LIMITS = Limits(seconds=42, output_kb=2048)
_DEPTH, _FOLDERS_SEARCHED = 40, 5000


def course_at(start: Path, named: bool) -> Course | None:
    """The repository that `start` is, or lies in. One that is `named` reaches no higher."""
    line = _lineage(start)
    marked = list(filter(holds_marks, line))
    inside = next(filter(_is_activity, line), None)
    root, depth = start, _DEPTH
    if inside or (marked and not named):
        root = line[0] if (line[0] / ".git").exists() else marked[0]
    elif not named and not (start / ".git").exists():
        depth = 2  # Nothing says that this is a repository, and it may be a whole home folder.
    below = filter(_is_activity, islice(_folders(root, depth), _FOLDERS_SEARCHED))
    first = inside or next(below, None)
    if first is None:
        return None
    descriptions = {path.name.split(".")[1] for path in first.glob("description/*.*.*")}
    language = "en" if "en" in descriptions and "nl" not in descriptions else "nl"
    return Course(root, root, {"": root.name}, language, _LIMITS, is_imported=True)


def holds_marks(folder: Path) -> bool:
    """Whether it has one of Dodona's own files."""
    return os.path.isfile(folder / INHERITED) or _is_activity(folder)


def exercises(course: Course) -> list[Exercise]:
    """The Python exercises. One whose configuration cannot be read is kept, to say so later."""
    found = []
    for folder in filter(_is_activity, _folders(course.root)):
        try:
            settings = config(folder)
        except CourseError:
            settings = {}
        if settings.get("type", "exercise") == "exercise" and is_python(settings):
            found.append(_exercise(course, folder, settings))
    return found


def exercise_at(course: Course, path: Path) -> Exercise | None:
    folder = next(filter(_is_activity, (path, *path.parents)), None)
    if folder is None or not folder.is_relative_to(course.root):
        return None
    return _exercise(course, folder, config(folder))


def config(folder: Path) -> dict[str, Any]:
    """An exercise's settings, with those that it inherits."""
    paths = [*(above / INHERITED for above in _lineage(folder)[:-1]), folder / CONFIG]
    merged: dict[str, Any] = {}
    for path in filter(Path.is_file, paths):
        settings = read_json(path)
        if not isinstance(settings, dict) or not isinstance(settings.get("evaluation", {}), dict):
            raise CourseError(path, 1, Phrase("dodona.no-object"))
        merged = _merged(merged, settings)
    return merged


def is_python(settings: dict[str, Any]) -> bool:
    handler = str(settings.get("evaluation", {}).get("handler", "python")).lower()
    default = "python" if handler == "tested" else handler
    language = str(settings.get("programming_language") or default).lower()
    return language.startswith("pyth") or TURTLE in (language, handler)


def is_turtle(folder: Path, settings: dict[str, Any]) -> bool:
    """With no judge named, the language or the files tell."""
    if handler := settings.get("evaluation", {}).get("handler"):
        return str(handler).lower() == TURTLE
    files = {path.name for path in folder.glob("evaluation/*")} - {"input.txt"}
    return settings.get("programming_language") == TURTLE or files == {_DRAWING}


def turtle_solution(folder: Path, settings: dict[str, Any]) -> Path | None:
    """The program whose drawing the turtle judge compares with."""
    name = settings.get("evaluation", {}).get("solution_file", _DRAWING)
    path = folder / "evaluation" / str(name)
    return path if is_turtle(folder, settings) and path.is_file() else None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        problem = Phrase("dodona.syntax", format="JSON", problem=error.msg)
        raise CourseError(path, error.lineno, problem) from error


def sample_solutions(folder: Path, language: str) -> list[Path]:
    """The plainest name, in the course's language, first."""
    files = [path for path in folder.glob("solution/*") if path.is_file() and path.name[0] != "."]
    chosen = [path for path in files if path.suffix == ".py" and path.name != "hidden.py"]
    chosen = chosen or [path for path in files if path.suffix in ("", ".nl", ".en", ".python")]
    return sorted(
        chosen,
        key=lambda path: (
            not path.name.startswith(("solution.", "oplossing.")),
            f".{language}" not in path.suffixes,
            len(path.name),
            path.name,
        ),
    )


def boilerplate(folder: Path, language: str) -> str:
    names = (f"boilerplate.{language}", "boilerplate", "boilerplate*")
    for name in names:
        for path in sorted(folder.glob(f"description/boilerplate/{name}")):
            return read_text(path)
    return ""


def _exercise(course: Course, folder: Path, settings: dict[str, Any]) -> Exercise:
    name = folder.name if folder == course.root else folder.relative_to(course.root).as_posix()
    plain = unicodedata.normalize("NFKD", folder.name).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", plain.lstrip("0123456789"))) or "submission"
    solutions = sample_solutions(folder, course.language)
    description = settings.get("description")
    names = description.get("names") if isinstance(description, dict) else None
    titles = [str(title) for title in names.values() if title] if isinstance(names, dict) else []
    stub = folder / ("submission.py" if stem == "checks" else f"{stem}.py")
    reference = solutions[0] if solutions else folder / "solution" / "solution.py"
    reference = turtle_solution(folder, settings) or reference
    return Exercise(course, name, folder, stub, reference, tuple(dict.fromkeys(titles)))


def _is_activity(folder: Path) -> bool:
    """Dodona's word for an exercise or a page to read."""
    return os.path.isfile(folder / CONFIG) and any(os.path.isdir(folder / part) for part in _PARTS)


def _lineage(folder: Path) -> list[Path]:
    """From the top of its git repository, or of the disk, down to the folder."""
    line = []
    for above in (folder, *folder.parents):
        line.append(above)
        if os.path.exists(above / ".git"):
            break
    return line[::-1]


def _folders(root: Path, depth: int = _DEPTH) -> Iterator[Path]:
    yield root
    if depth and not _is_activity(root):
        try:
            entries = [entry for entry in os.scandir(root) if entry.is_dir(follow_symlinks=False)]
        except OSError:
            return
        for name in sorted((entry.name for entry in entries), key=_naturally):
            if not name.startswith("."):
                yield from _folders(root / name, depth - 1)


def _naturally(name: str) -> str:
    """A key that sorts `2` before `10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(8), name.casefold())


def _merged(upper: dict[str, Any], lower: dict[str, Any]) -> dict[str, Any]:
    both = {**upper, **lower}
    for key in upper.keys() & lower.keys():
        if isinstance(upper[key], dict) and isinstance(lower[key], dict):
            both[key] = _merged(upper[key], lower[key])
    return both
