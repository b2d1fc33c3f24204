"""The files of a new course, and of a new exercise."""

import json
import keyword
import re
import sys
import tomllib
import unicodedata
from pathlib import Path

from grader.authoring.files import (
    Files,
    exists_already,
    files_below,
    filled,
    repository_files,
    write_new,
)
from grader.authoring.shipping.installation import BUNDLED, PACKAGE, for_instructor
from grader.course import filenames, locate
from grader.course.errors import UserError
from grader.course.filenames import SETTINGS
from grader.course.model import Course, handle_of
from grader.words import Phrase

_FOLDER_IN = dict(zip(("nl", "en"), filenames.FOLDERS, strict=True))
_MAX_NAME = 60


def new_course(root: Path, language: str, is_empty: bool, url: str | None) -> list[str]:
    """Returns the files around it that the folder has already, and that stay as they are."""
    if any((root / place / SETTINGS).exists() for place in (*filenames.FOLDERS, ".")):
        raise UserError(Phrase("scaffold.has-course", path=root))
    files = _empty_course(root.resolve().name, language) if is_empty else _example_course(language)
    settings = next(content for name, content in files.items() if name.endswith(f"/{SETTINGS}"))
    around = {
        "README.md": filled(f"course/README.{language}.md"),
        **repository_files("course", tomllib.loads(settings.decode()).get("sets", ())),
        **for_instructor(url),
    }
    return write_new(root, around | files, optional=around)


def _example_course(language: str) -> Files:
    """The course that comes with the grader: inside a wheel, or beside a checkout's package."""
    manifest = f"{_FOLDER_IN['nl']}/{SETTINGS}"
    homes = [home for home in (PACKAGE / BUNDLED, PACKAGE.parent) if (home / manifest).is_file()]
    if not homes:
        raise UserError(Phrase("scaffold.no-example"))
    files = {
        **files_below(homes[0], homes[0] / _FOLDER_IN["nl"]),
        **files_below(homes[0], homes[0] / filenames.SOLUTIONS),
    }
    line = f'language = "{language}"'.encode()
    files[manifest] = re.sub(rb'language = "\w+"', line, files[manifest])
    return files


def _empty_course(title: str, language: str) -> Files:
    # A JSON string is also a TOML one.
    quoted = json.dumps("".join(filter(str.isprintable, title)), ensure_ascii=False)
    manifest = filled("course/course.toml", title=quoted, language=language)
    return {f"{_FOLDER_IN[language]}/{SETTINGS}": manifest}


def new_exercise(course: Course, wanted: str, language: str) -> tuple[str, Files]:
    """The name of its folder, and its files by their path from the course's root."""
    if course.is_imported:
        raise UserError(Phrase("scaffold.dodona"))
    number, name = _number_and_name(wanted)
    known = locate.exercises(course)
    for other in known:
        if other.stub.stem.casefold() == name or (number is not None and other.number == number):
            raise exists_already(other.folder)
    if number is None:
        number = max((other.number or 0 for other in known), default=0) + 1
    folder = f"{number:02}_{name}"
    public, private = f"{course.folder.name}/{folder}", f"{filenames.SOLUTIONS}/{folder}"
    places = {
        "README.md": f"{public}/{filenames.STATEMENT}",
        "stub.py": f"{public}/{name}.py",
        "checks.py": f"{public}/{filenames.CHECKS}",
        "reference.py": f"{private}/{name}.py",
    }
    values = {
        "title": name.replace("_", " ").capitalize(),
        "file": f"{name}.py",
        "handle": handle_of(folder),
    }
    return folder, {
        place: filled(f"exercise/{language}/{template}", **values)
        for template, place in places.items()
    }


def _number_and_name(wanted: str) -> tuple[int | None, str]:
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFKC", wanted).lower().removesuffix(".py"))
    words = list(filter(None, words))
    number = int(words.pop(0)) if words and re.fullmatch(r"[0-9]{1,4}", words[0]) else None
    name = "_".join(words)
    if not name.isidentifier() or keyword.iskeyword(name) or len(name) > _MAX_NAME:
        raise UserError(Phrase("scaffold.no-name", text=wanted))
    if name in sys.stdlib_module_names or name == "grader":
        raise UserError(Phrase("scaffold.hides", name=name))
    if f"{name}.py" in (filenames.CHECKS, filenames.HIDDEN, filenames.CONFTEST):
        raise UserError(Phrase("scaffold.reserved", name=name))
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", name):
        raise UserError(Phrase("scaffold.windows", name=name))
    return number, name
