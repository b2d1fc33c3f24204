"""Makes a check of each test in an author's pytest and unittest files."""

import ast
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.course import recording
from grader.course.errors import CourseError
from grader.course.filenames import is_test_file
from grader.course.model import MAIN, Check, Exercise, Form, Kind, Suite, test_case
from grader.course.native import tests as files
from grader.course.visible import clipped
from grader.judge.outline import Outline
from grader.judge.tests import replies, test_of
from grader.recorder.assertions import AuthorsCode
from grader.recorder.reference import Reference
from grader.recorder.vetting import Vetting
from grader.script import wire
from grader.script.observations import Observation, StopReason
from grader.script.requests import Probe, Request, Start
from grader.script.steps import Collect, Test

_MAX_TITLE = 100


class _Listed(NamedTuple):
    """A test, as the worker lists it."""

    file: str
    name: str
    variant: int
    title: str
    points: Any
    line: int
    mentioned: Sequence[str]
    """The names in its code."""


def public_tests(exercise: Exercise, reference: Reference, vetting: Vetting) -> list[Check]:
    """Raises CourseError, also for a test that the reference fails."""
    names = _names(exercise, exercise.folder, reference.suite)
    content = recording.test_files(exercise.folder, names)
    return _Recorder(exercise.folder, dict(content), reference, vetting).checks(names)


def hidden_tests(exercise: Exercise, reference: Reference, vetting: Vetting) -> list[Check]:
    """They find the public files beside them. A copy of a public test file counts once."""
    folder, public = exercise.reference.parent, dict(reference.suite.test_files)
    own = dict(recording.test_files(folder, hidden_test_files(exercise, reference.suite)))
    names = [name for name, content in own.items() if content != public.get(name)]
    checks = _Recorder(folder, public | own, reference, vetting).checks(names)
    return [one._replace(hidden=True, name=one.name.replace(".", ".hidden_", 1)) for one in checks]


def hidden_test_files(exercise: Exercise, suite: Suite) -> list[str]:
    """With what they need beside them."""
    return _names(exercise, exercise.reference.parent, suite)


def has_hidden_tests(exercise: Exercise) -> bool:
    return bool(_test_files(exercise, exercise.reference.parent))


def _test_files(exercise: Exercise, folder: Path) -> list[str]:
    return files.test_files(exercise, folder)


def _names(exercise: Exercise, folder: Path, suite: Suite) -> list[str]:
    tests = _test_files(exercise, folder)
    return files.with_what_they_need(exercise, folder, tests, [suite.filename, *suite.module_files])


class _Recorder:
    def __init__(
        self, folder: Path, content: dict[str, bytes], reference: Reference, vetting: Vetting
    ) -> None:
        self._folder, self._reference, self._vetting = folder, reference, vetting
        self._request = Request(Start.TESTS, files=tuple(content.items()))
        self._lines: dict[bytes, int] = {}
        code = {name: text.decode() for name, text in content.items() if name.endswith(".py")}
        outlines = {name: Outline(text) for name, text in code.items()}
        self._authors = AuthorsCode(outlines)
        nodes = [node for outline in outlines.values() for node in ast.walk(outline.tree)]
        self._words = {getattr(one, field, "") for one in nodes for field in ("id", "attr", "name")}
        """A target is among these: what else a test gets to is the reference's own business."""

    def checks(self, names: Sequence[str]) -> list[Check]:
        collected = [one for one in names if is_test_file(one) and not files.is_conftest(one)]
        if not collected:
            return []
        (seen,) = self._reference.runner.observe([Collect(collected)], self._request)
        self._require_passed(seen, collected[0], None, "cannot be loaded with the reference")
        rows: Any = seen.value
        listing = _with_distinct_titles([_Listed(*row) for row in rows])
        for name in (one for one in collected if all(one != test.file for test in listing)):
            self._vetting.notes.append(f"{name} holds no test that pytest finds")
        checks = [self._check(position, test) for position, test in enumerate(listing)]
        mentioned = {one.cases: test.mentioned for one, test in zip(checks, listing, strict=True)}
        kept = []
        for check, seen in self._observed(checks, Probe("seconds")):
            if seen.raised and seen.raised.kind == "Skipped":
                self._vetting.notes.append(f"{check.title['']} is skipped, and left out")
            else:
                self._require_test_passed(check, seen, "fails with the reference")
                self._vetting.note_seconds(seen.probed["seconds"])
                kept.append(check)
        found = []
        for check, seen in self._observed(kept, Probe("entered")):
            self._require_test_passed(check, seen, "passes with the reference only now and then")
            target = self._target(check, seen.probed.get("entered", ()), mentioned[check.cases])
            found.append(check._replace(target=target, name=f"{target}.{check.name}"))
            self._note_lapse(target, check)
        return found

    def _check(self, position: int, test: _Listed) -> Check:
        file, name, variant, title, points, line, _ = test
        if type(points) not in (int, float) or not 0 <= points < math.inf:
            problem = f"points must be a number, 0 or more, as in points(2); not {points!r}"
            raise CourseError(self._folder / file, line, problem)
        case = test_case(wire.write_script([Test(file, name, variant, position)]))
        self._lines[case.script] = line
        label = re.sub(r"\W", "_", name.rpartition("::")[2]) + (f"[{variant}]" if variant else "")
        words = {"": clipped(title, _MAX_TITLE)}
        return Check(label, Form.TEST, Kind.TEST, MAIN, points, words, (case,), self._request)

    def _note_lapse(self, target: str, check: Check) -> None:
        test, line = test_of(check), self._lines[check.cases[0].script]
        function = test.name.rpartition("::")[2]
        if lapse := self._authors.lapse_in(test.file, function, line):
            self._vetting.note_lapse(target, test.file, function, lapse)

    def _observed(self, checks: list[Check], probe: Probe) -> Iterator[tuple[Check, Observation]]:
        while checks:
            answered = list(replies(checks, self._reference.runner, (probe,)))
            for at, (check, reply) in enumerate(answered):
                seen = wire.read_reply(reply)[-1]
                if at and seen.stopped and seen.stopped.reason is StopReason.SLOW:
                    break  # All tests together have used up the time of one request.
                yield check, seen
                checks = checks[1:]

    def _target(self, check: Check, entered: Sequence[str], mentioned: Sequence[str]) -> str:
        """What the test's name speaks of; else what it called last; else what it names."""
        outline = self._reference.outline
        known = [one for one in outline.names() if one.rpartition(".")[2] in self._words]
        called = [name for name in map(outline.name_of, reversed(entered)) if name in known]
        candidates = called + [name for name in known if name in mentioned]
        title = _bare(test_of(check).name.rpartition("::")[2])
        named = sorted((one for one in candidates if _bare(one) in title), key=len, reverse=True)
        return next(iter(named + candidates), MAIN)

    def _require_test_passed(self, check: Check, seen: Observation, problem: str) -> None:
        test, line = test_of(check), self._lines[check.cases[0].script]
        self._require_passed(seen, test.file, line, f"{test.name} {problem}")

    def _require_passed(self, seen: Observation, file: str, line: int | None, what: str) -> None:
        is_undefined = seen.raised and seen.raised.kind == "NameError"
        for problem in (seen, *(self._reference.runner.load_problems if is_undefined else ())):
            if missing := self._reference.missing_package(problem):
                raise missing
        if seen.forbidden and seen.forbidden.action == "process":
            cause = "no process can be started; run the program with runpy.run_path"
        elif seen.forbidden or seen.stopped:
            try:
                self._reference.refuse_ending((), [seen])
            except CourseError as error:
                cause = str(error.problem)
        elif seen.raised:
            cause = clipped(" ".join(f"{seen.raised.kind}: {seen.raised.message}".split()), 300)
        elif seen.exit:
            cause = "it exits"
        else:
            return
        if seen.in_test:
            line, file = seen.in_test.place
        raise CourseError(self._folder / file, line, f"{what}: {cause}")


def _with_distinct_titles(listing: list[_Listed]) -> list[_Listed]:
    """A title that several tests have gets their class, or else their file."""
    counts = Counter(one.title for one in listing)
    return [
        one._replace(title=f"{one.title} ({one.name.rpartition('::')[0] or one.file})")
        if counts[one.title] > 1
        else one
        for one in listing
    ]


def _bare(name: str) -> str:
    return name.replace("_", "").casefold()
