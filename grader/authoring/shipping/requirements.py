"""The lines of a `requirements.txt`: the grader, the course's packages, and a reader's own."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from grader.course.decoding import read_text
from grader.course.errors import shown_path
from grader.course.model import Course
from grader.words import Phrase

REQUIREMENTS = "requirements.txt"
DISTRIBUTION = "oefengrader"
_MARK = "  # from the course"
_COMMENT_OR_HASH = re.compile(r"(^|\s)#.*|\s--hash[= ]\S+")
_LOGIN = re.compile(r"https?://[^/\s]*@|://[^/@\s]*:[^/@\s]*@")
_REMOTE = re.compile(r"\b(https?|ssh|git)://")
_SWITCHES = ("--pre", "--prefer-binary", "--only-binary", "--no-binary", "--trusted-host")


def of_course(course: Course) -> tuple[list[str], list[Phrase]]:
    """What it needs beside the grader, and why other lines cannot go to another machine.

    Comments are left out: they may be about an exam.
    """
    path, lines, left_out = course.root / REQUIREMENTS, [], []
    for number, line in _statements(text_of(path)):
        named = _requirement(line)
        if _package(line) == DISTRIBUTION:
            continue
        if has_login(line):
            left_out.append(Phrase("shipping.has-login", path=shown_path(path), line=number))
        elif (named and not named.url) or _REMOTE.search(line) or line.startswith(_SWITCHES):
            lines.append(line)
        else:
            left_out.append(Phrase("shipping.is-local", path=shown_path(path), line=number))
    return lines, left_out


def names_in(lines: Iterable[str]) -> list[str]:
    """Of the packages that come from an index."""
    return [named.name for named in map(_requirement, lines) if named and not named.url]


def text_of(path: Path) -> str:
    return read_text(path) if path.is_file() else ""


def has_login(line: str) -> bool:
    return bool(_LOGIN.search(line))


def grader_line(text: str) -> str:
    """The one that names the grader, without its comment. Empty if there is none."""
    return next((line for _, line in _statements(text) if _package(line) == DISTRIBUTION), "")


def url_in(line: str) -> str | None:
    named = _requirement(line)
    return named.url if named else None


def with_packages(text: str, packages: Sequence[str]) -> str:
    """With these in place of the course's earlier ones. A reader's own line for a package wins."""
    lines = text.splitlines()
    taken = {_package(_bare(line)) for line in lines if not line.endswith(_MARK)}
    wanted = [line + _MARK for line in packages if _package(line) not in taken]
    kept = [line for line in lines if line in wanted or not line.endswith(_MARK)]
    return "".join(f"{line}\n" for line in (*kept, *(new for new in wanted if new not in kept)))


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. One hash would make pip want the grader's too."""
    for found in re.finditer(r"(?:\\\n|.)+", text):
        if line := _bare(found[0].replace("\\\n", " ")):
            yield text.count("\n", 0, found.start()) + 1, line


def _bare(line: str) -> str:
    return _COMMENT_OR_HASH.sub("", line).strip()


def _requirement(line: str) -> Requirement | None:
    """None for an option, a path or a bare URL."""
    try:
        found = Requirement(line)
    except InvalidRequirement:
        return None
    return None if found.name.endswith((".whl", ".zip", ".gz")) else found


def _package(line: str) -> str:
    """Its name as pip compares it; or the whole line, where it names none."""
    if named := _requirement(line) or _requirement(line.partition("#egg=")[2].partition("&")[0]):
        return canonicalize_name(named.name)
    last = re.split(r"[/\\]", line)[-1]
    with contextlib.suppress(InvalidWheelFilename):
        return parse_wheel_filename(last)[0]
    is_our_repository = re.split("[.@#]", last)[0] == DISTRIBUTION
    return DISTRIBUTION if is_our_repository else line
