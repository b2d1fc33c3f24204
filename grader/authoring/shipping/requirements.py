"""The lines of a `requirements.txt`: the grader, the course's packages, and a reader's own."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.course.decoding import read_text
from grader.course.errors import shown_path
from grader.course.model import Course

REQUIREMENTS = "requirements.txt"
_MARK = "  # from the course"
_WHEEL = re.compile(r"(\.[/\\])?tools[/\\]oefengrader-[^\s/]+\.whl")
_GRADER = re.compile(r"(^|[/\\]|#egg=)oefengrader(-[^\s/]+\.whl|(?![\w./-]))", re.IGNORECASE)
_NAME = re.compile(r"([A-Za-z0-9][\w.-]*)\s*(?=$|[\[<>=!~;@(])")
_COMMENT_OR_HASH = re.compile(r"(^|\s)#.*|\s--hash[= ]\S+")
_LOGIN = re.compile(r"https?://[^/\s]*@|://[^/@\s]*:[^/@\s]*@")
_REMOTE = re.compile(r"\b(https?|ssh|git)://")
_SWITCHES = ("--pre", "--prefer-binary", "--only-binary", "--no-binary", "--trusted-host")


class Packages(NamedTuple):
    """What a course's own file asks for beside the grader."""

    lines: list[str]
    left_out: list[str]
    """For the instructor: which lines cannot go to another machine, and why."""


def of_course(course: Course) -> Packages:
    """Without its comments, which may be about an exam."""
    path, packages = course.root / REQUIREMENTS, Packages([], [])
    for number, line in _statements(text_of(path)):
        if _GRADER.search(line):
            continue
        if reason := _why_private(line):
            packages.left_out.append(f"Left out {shown_path(path)}:{number}: {reason}")
        else:
            packages.lines.append(line)
    return packages


def text_of(path: Path) -> str:
    return read_text(path) if path.is_file() else ""


def names_grader(text: str) -> bool:
    return any(map(_is_grader, text.splitlines()))


def names_wheel(text: str) -> bool:
    """Whether the grader comes from the copy in `tools/`."""
    return any(_WHEEL.match(line.strip()) for line in text.splitlines())


def with_grader(text: str, grader: str) -> str:
    """With `grader` in place of the line that names it now."""
    lines = text.splitlines()
    for at, line in enumerate(lines):
        if _WHEEL.match(grader) and (old := _WHEEL.match(line.strip())):
            lines[at] = grader + line.strip()[old.end() :]
        elif _is_grader(line):
            lines[at] = grader
    return "".join(f"{line}\n" for line in lines)


def with_packages(text: str, packages: Sequence[str]) -> str:
    """With these in place of the course's earlier ones. A reader's own line for a package wins."""
    lines = text.splitlines()
    taken = {_package(_bare(line)) for line in lines if not line.endswith(_MARK)}
    wanted = [line + _MARK for line in packages if _package(line) not in taken]
    kept = [line for line in lines if line in wanted or not line.endswith(_MARK)]
    return "".join(f"{line}\n" for line in (*kept, *(one for one in wanted if one not in kept)))


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. One hash would make pip want the grader's too."""
    for found in re.finditer(r"(?:\\\n|.)+", text):
        if line := _bare(found[0].replace("\\\n", " ")):
            yield text.count("\n", 0, found.start()) + 1, line


def _why_private(line: str) -> str | None:
    if _LOGIN.search(line):
        return "its URL holds a password or a token, which all readers would get"
    name = _NAME.match(line)
    is_on_index = name and "@" not in line and not name[1].endswith((".whl", ".zip", ".gz"))
    if is_on_index or _REMOTE.search(line) or line.startswith(_SWITCHES):
        return None
    return "it needs files on this machine; name the package itself, or a URL"


def _is_grader(line: str) -> bool:
    return bool(_GRADER.search(_bare(line)))


def _bare(line: str) -> str:
    return _COMMENT_OR_HASH.sub("", line).strip()


def _package(line: str) -> str:
    """Its name as pip compares it; or the whole line, for an option or a URL."""
    name = _NAME.match(line)
    return re.sub(r"[-_.]+", "-", name[1]).lower() if name else line
