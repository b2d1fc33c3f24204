"""`cases.jsonl`: a header, then for each check one line and one line for each of its cases."""

import json
import os
from binascii import crc32
from pathlib import Path
from typing import Any

from grader.course.decoding import decode, read_bytes, read_text
from grader.course.errors import CourseError
from grader.course.locate import CHECKS, RECORDING, STATEMENT
from grader.course.model import (
    Assignment,
    Case,
    Check,
    Comparison,
    Form,
    Kind,
    Mistake,
    SourceFile,
    Suite,
)

VERSION = 1
_REFERENCE = "<reference>"
_RUN, _EXPECT, _GIVEN = b'{"run":', b',"expect":', b',"given":'


class StaleError(Exception):
    """The recording is missing, damaged, or older than `source`."""

    def __init__(self, source: str, stub_digest: str | None = None) -> None:
        super().__init__(source)
        self.source = source
        self.stub_digest = stub_digest


def digest(data: bytes) -> str:
    """A fingerprint of a file that git's line ends and an editor's encoding leave alone."""
    return f"{crc32(decode(data)[0].rstrip().encode('utf-8', 'replace')):08x}"


def read(assignment: Assignment) -> Suite:
    """The recorded suite. Raises StaleError where it no longer matches its sources."""
    path = assignment.folder / RECORDING
    if not path.exists():
        raise StaleError(RECORDING)
    data = read_bytes(path).removeprefix(b"\xef\xbb\xbf")
    first, _, body = (data.replace(b"\r\n", b"\n") if b"\r" in data else data).partition(b"\n")
    body = body.rstrip()
    try:
        header = json.loads(first)
        if header["version"] > VERSION:
            raise CourseError(path, 1, "was recorded by a newer grader; update this one")
        if header["checksum"] != crc32(body):
            raise StaleError(RECORDING)
        sources = _sources(assignment, header["files"], header["given"])
        for name, found in sources.items():
            if header["sources"].get(name) != found:
                raise StaleError(name, header["stub"])
        suite = with_files(assignment, header["files"], header["given"])
        return suite._replace(
            checks=_read_checks(body.split(b"\n") if body else []),
            hints=tuple(header["hints"]),
            mistakes=tuple(map(_read_mistake, header["mistakes"])),
            stub_digest=header["stub"],
        )
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise StaleError(RECORDING) from error


def with_files(assignment: Assignment, files: list[str], given: str | None) -> Suite:
    """A suite that has the exercise's files, and no checks yet."""
    checks = assignment.folder / CHECKS
    return Suite(
        assignment.name,
        assignment.stub.name,
        assignment.course.limits,
        checks=(),
        files=tuple((name, data_file(assignment.folder / name)) for name in files),
        given=read_text(assignment.folder / given) if given else "",
        declarations=SourceFile(str(checks), read_text(checks)) if checks.exists() else None,
    )


def write(assignment: Assignment, suite: Suite, given: str | None) -> None:
    path = assignment.folder / RECORDING
    partial = path.with_name(f".{RECORDING}.{os.getpid()}")
    try:
        partial.write_bytes(render(assignment, suite, given))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def render(assignment: Assignment, suite: Suite, given: str | None) -> bytes:
    lines = []
    for check in suite.checks:
        fields = {**check._asdict(), "cases": len(check.cases)}
        fields["comparison"] = {name: getattr(check.comparison, name) for name in _COMPARED}
        fields["seeds"] = [case.seed for case in check.cases] if check.drawn else []
        del fields["hidden"]
        lines.append(json.dumps(fields, separators=(",", ":")).encode())
        lines += map(_case_line, check.cases)
    body = b"\n".join(lines)
    files = [name for name, _ in suite.files]
    header = {
        "version": VERSION,
        "sources": _sources(assignment, files, given),
        "stub": suite.stub_digest,
        "files": files,
        "given": given,
        "hints": suite.hints,
        "mistakes": [
            {**mistake._asdict(), "case": mistake.case and _case_line(mistake.case).decode()}
            for mistake in suite.mistakes
        ],
        "checksum": crc32(body),
    }
    return b"%s\n%s\n" % (json.dumps(header).encode(), body)


_COMPARED = ("tolerance", "ordered", "value", "silence", "arguments", "messages")


def data_file(path: Path) -> bytes:
    """Text gets the same line ends on every machine; other files stay as they are."""
    data = read_bytes(path)
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return data
    return data if b"\0" in data else data.replace(b"\r\n", b"\n")


def _sources(assignment: Assignment, files: list[str], given: str | None) -> dict[str, str | None]:
    statement = None if assignment.course.dodona else STATEMENT
    paths = {name: assignment.folder / name for name in (statement, CHECKS, given, *files) if name}
    if assignment.reference.exists():
        paths[_REFERENCE] = assignment.reference
    return {
        name: digest(read_bytes(path)) if path.exists() else None for name, path in paths.items()
    }


def _case_line(case: Case) -> bytes:
    given = _GIVEN + case.arguments if case.arguments else b""
    return b"".join((_RUN, case.script, _EXPECT, case.expected, given, b"}"))


def _read_case(line: bytes, seed: int | None = None) -> Case:
    # Cutting is safe: inside a JSON string every quote is escaped.
    script, _, rest = line[len(_RUN) : -1].partition(_EXPECT)
    expected, _, arguments = rest.partition(_GIVEN)
    return Case(script, expected, arguments, seed)


def _read_checks(lines: list[bytes]) -> tuple[Check, ...]:
    checks, at = [], 0
    while at < len(lines):
        fields = json.loads(lines[at])
        first, at = at + 1, at + 1 + fields["cases"]
        seeds = fields.pop("seeds") or [None] * fields["cases"]
        if len(seeds) != fields["cases"]:
            raise ValueError("a seed for each case")
        fields.update(
            form=Form(fields["form"]),
            kind=Kind(fields["kind"]),
            cases=tuple(map(_read_case, lines[first:at], seeds)),
            comparison=Comparison(**fields["comparison"]),
            names=tuple(fields["names"]),
        )
        checks.append(Check(**fields))
    return tuple(checks)


def _read_mistake(fields: dict[str, Any]) -> Mistake:
    case = _read_case(fields["case"].encode()) if fields["case"] else None
    return Mistake(fields["target"], fields["hint"], fields["diagnosis"], case)
