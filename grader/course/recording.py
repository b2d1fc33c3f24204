"""`cases.jsonl`: a header, then for each check one line and one line for each of its cases."""

import json
from binascii import crc32
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from grader.course import fingerprints
from grader.course.decoding import read_bytes, read_text, write_whole
from grader.course.errors import CourseError
from grader.course.filenames import CHECKS, RECORDING, STATEMENT
from grader.course.migration import migrated
from grader.course.model import (
    Check,
    Docstring,
    Exercise,
    Form,
    Kind,
    KnownMistake,
    Module,
    SourceFile,
    Suite,
    request_for,
    test_case,
)
from grader.course.native import references, tests
from grader.course.native.docstrings import Documented, were_edited
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.requests import Request, Start
from grader.words import Phrase

VERSION = 3
REFERENCE = fingerprints.REFERENCE
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)
_RUN, _EXPECT = b'{"run":', b',"expect":'
_GIVEN, _OTHERS, _SAMPLE = b',"given":', b',"others":', b',"sample":'
_ONLY_IF_OFF = ("position", "screen", "odds")
"""Fields of a `Standard` that few checks need."""


class StaleError(Exception):
    """The recording is missing, damaged, or older than `source`."""

    def __init__(self, source: str, stub_digest: str | None = None) -> None:
        super().__init__(source)
        self.source = source
        self.stub_digest = stub_digest


def read(exercise: Exercise) -> Suite:
    """The recorded suite. Raises StaleError where it no longer matches its sources."""
    try:
        header, lines = _stored(exercise)
        _require_fresh(exercise, header)
        checks = _read_checks(lines, test_files(exercise.folder, header["tests"]))
        suite = with_files(exercise, header["files"], header["given"])
        return suite.with_seconds(header["seconds"])._replace(
            checks=checks,
            hints=tuple(header["hints"]),
            mistakes=tuple(map(_read_mistake, header["mistakes"])),
            stub_digest=header["stub"],
            docstrings=_documented(header).docstrings,
            stub_code=_documented(header).code,
            modules=tuple(Module(file, tuple(names)) for file, names in header["modules"]),
        )
    except _DAMAGE as error:
        raise StaleError(RECORDING) from error


def stored_checks(exercise: Exercise) -> tuple[Check, ...]:
    """Also of a recording that is stale. None where it is missing or damaged."""
    try:
        return _read_checks(_stored(exercise)[1], files=())
    except (StaleError, *_DAMAGE):
        return ()


def is_old(exercise: Exercise) -> bool:
    """Whether an earlier grader made the recording, so that `build` would make another."""
    return bool(stored_header(exercise.folder).get("version", VERSION) != VERSION)


def stored_header(folder: Path) -> dict[str, Any]:
    """Also of a recording that is stale. Empty where there is none to be read."""
    try:
        with open(folder / RECORDING, "rb") as file:
            return dict(json.loads(file.readline()))
    except (OSError, ValueError, TypeError):
        return {}


def stored_docstrings(exercise: Exercise) -> Documented | None:
    found = _documented(stored_header(exercise.folder))
    return found if found.code else None


def with_files(exercise: Exercise, files: list[str], given: str | None) -> Suite:
    """A suite that has the exercise's files, and no checks yet."""
    checks = exercise.folder / CHECKS
    return Suite(
        exercise.name,
        exercise.filename,
        exercise.course.limits,
        checks=(),
        files=tuple((name, data_file(exercise.folder / name)) for name in files),
        given=read_text(exercise.folder / given) if given else "",
        declarations=SourceFile(str(checks), read_text(checks)) if checks.exists() else None,
    )


def write(exercise: Exercise, suite: Suite, given: str | None) -> None:
    write_whole(exercise.folder / RECORDING, render(exercise, suite, given))


def render(exercise: Exercise, suite: Suite, given: str | None) -> bytes:
    body = b"\n".join(line for check in suite.checks for line in _check_lines(check))
    files = suite.file_names
    found = tests.test_files(exercise, exercise.folder)
    tested = list(dict.fromkeys((*dict(suite.test_files), *found)))
    needs_more_time = suite.limits.seconds > exercise.course.limits.seconds
    header = {
        "version": VERSION,
        "sources": _fingerprints(exercise, files, given, tested, suite.module_files),
        "entry": suite.filename,
        "modules": suite.modules,
        "stub": suite.stub_digest,
        "files": files,
        "given": given,
        "tests": tested,
        "docstrings": suite.docstrings,
        "code": suite.stub_code,
        "seconds": suite.limits.seconds if needs_more_time else 0,
        "hints": suite.hints,
        "mistakes": [
            {**mistake._asdict(), "case": mistake.case and _case_line(mistake.case).decode()}
            for mistake in suite.mistakes
        ],
        "checksum": crc32(body),
    }
    return b"%s\n%s\n" % (json.dumps(header).encode(), body)


def data_file(path: Path) -> bytes:
    """Text gets the same line ends on every machine; other files stay as they are."""
    data = read_bytes(path)
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return data
    return data if b"\0" in data else data.replace(b"\r\n", b"\n")


def test_files(folder: Path, names: Iterable[str]) -> tuple[tuple[str, bytes], ...]:
    return tuple(
        (name, (tests.as_utf_8 if name.endswith(".py") else data_file)(folder / name))
        for name in names
    )


def _stored(exercise: Exercise) -> tuple[dict[str, Any], list[bytes]]:
    """The header and the other lines, as today's version has them."""
    path = exercise.folder / RECORDING
    if not path.exists():
        raise StaleError(RECORDING)
    data = read_bytes(path).removeprefix(b"\xef\xbb\xbf")
    first, _, body = (data.replace(b"\r\n", b"\n")).partition(b"\n")
    header, body = json.loads(first), body.rstrip()
    if header["version"] > VERSION:
        raise CourseError(path, 1, Phrase("course.newer-recording"))
    if header["checksum"] != crc32(body):
        raise StaleError(RECORDING)
    lines = body.split(b"\n") if body else []
    if header["version"] == VERSION:
        return header, lines
    named = header["files"], header["given"], header.get("tests", [])
    return migrated(header, lines, _sources(exercise, *named))


def _documented(header: dict[str, Any]) -> Documented:
    docstrings = tuple(Docstring(*fields) for fields in header.get("docstrings", ()))
    return Documented(docstrings, header.get("code", ""))


def _sources(
    exercise: Exercise,
    files: list[str],
    given: str | None,
    tested: list[str],
    modules: list[str] | None = None,
) -> dict[str, bytes | None]:
    """All that a recording is made from, by its name there. None for a file that is absent."""

    def content(path: Path) -> bytes | None:
        return read_bytes(path) if path.exists() else None

    names = (None if exercise.course.is_imported else STATEMENT, CHECKS, given, *files, *tested)
    found = {name: content(exercise.folder / name) for name in names if name}
    if not exercise.reference.exists():
        return found
    (_, entry), *others = references.reference_files(exercise, (given, *files), modules).items()
    for path in references.faulty_versions(exercise):
        others.append((path.relative_to(exercise.reference.parent).as_posix(), read_bytes(path)))
    found |= {f"{REFERENCE}/{name}": data for name, data in others}
    return found | {REFERENCE: entry, exercise.calibration.name: content(exercise.calibration)}


def _fingerprints(
    exercise: Exercise, files: list[str], given: str | None, tested: list[str], modules: list[str]
) -> dict[str, str | None]:
    data = files + [name for name in tested if not name.endswith(".py")]
    return {
        name: None if content is None else fingerprints.of_file(content, name in data)
        for name, content in _sources(exercise, files, given, tested, modules).items()
    }


def _require_fresh(exercise: Exercise, header: dict[str, Any]) -> None:
    files, given, tested = header["files"], header["given"], header["tests"]
    modules = references.modules_of(exercise, (given, *files))
    fresh = _fingerprints(exercise, files, given, tested, modules)
    for name, fingerprint in fresh.items():
        if header["sources"].get(name) != fingerprint:
            raise StaleError(name, header["stub"])
    if REFERENCE not in fresh:
        return
    has_lost = any(name.startswith(f"{REFERENCE}/") for name in header["sources"].keys() - fresh)
    if has_lost or modules != [file for file, _ in header["modules"]]:
        raise StaleError(REFERENCE)
    if were_edited(exercise, modules, _documented(header)):
        raise StaleError(exercise.stub.name)
    found = tests.test_files(exercise, exercise.folder)
    if changed := [name for name in found if name not in tested] or (not found and tested):
        raise StaleError(changed[0], header["stub"])


def _check_lines(check: Check) -> list[bytes]:
    standard = check.standard or Standard()
    fields = {
        **{name: getattr(check, name) for name in ("name", "form", "kind", "target", "points")},
        "title": check.title,
        "cases": len(check.cases),
        "comparison": {
            name: value
            for name, value in standard._asdict().items()
            if not (value and name in _ONLY_IF_OFF)
        },
        "views": check.request.views,
        "names": check.names,
        "declaration": check.declaration,
        "seeds": [case.seed for case in check.cases] if check.drawn else [],
        "settled": check.settled,
        **({"plan": check.plan} if check.plan else {}),
    }
    return [wire.dumps(fields), *map(_case_line, check.cases)]


def _case_line(case: Case) -> bytes:
    optional = {_GIVEN: case.given, _OTHERS: case.others, _SAMPLE: case.sample}
    more = (key + part for key, part in optional.items() if part)
    return b"".join((_RUN, case.script, _EXPECT, case.answers, *more, b"}"))


def _read_case(line: bytes, standard: Standard, seed: int | None = None) -> Case:
    # Cutting is safe: inside a JSON string every quote is escaped.
    script, _, rest = line[len(_RUN) : -1].partition(_EXPECT)
    rest, _, sample = rest.partition(_SAMPLE)
    rest, _, others = rest.partition(_OTHERS)
    answers, _, given = rest.partition(_GIVEN)
    return Case(script, answers, standard, given, seed, others, sample)


def _read_checks(lines: list[bytes], files: tuple[tuple[str, bytes], ...]) -> tuple[Check, ...]:
    """`files` are those of the test checks."""
    checks, at = [], 0
    while at < len(lines):
        fields = json.loads(lines[at])
        first, at = at + 1, at + 1 + fields["cases"]
        seeds = fields["seeds"] or [None] * fields["cases"]
        standard = Standard(**fields["comparison"])
        if standard.questions is not None:
            standard = standard._replace(questions=tuple(standard.questions))
        cases = zip(lines[first:at], seeds, strict=True)
        form, settled = Form(fields["form"]), fields["settled"]
        check = Check(
            fields["name"],
            form,
            Kind(fields["kind"]),
            fields["target"],
            fields["points"],
            fields["title"],
            tuple(_read_case(line, standard, seed) for line, seed in cases),
            request_for(fields["target"], form, wire.read_views(fields["views"])),
            tuple(fields["names"]),
            fields["declaration"],
            settled=None if settled is None else tuple(settled),
            plan=fields.get("plan", ""),
        )
        if form is Form.TEST:
            request = Request(Start.TESTS, files=files)
            check = check._replace(cases=(test_case(check.cases[0].script),), request=request)
        checks.append(check)
    return tuple(checks)


def _read_mistake(fields: dict[str, Any]) -> KnownMistake:
    case = _read_case(fields["case"].encode(), Standard()) if fields["case"] else None
    return KnownMistake(fields["target"], fields["hint"], fields["diagnosis"], case)
