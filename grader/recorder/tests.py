"""Makes a check of each test in an author's pytest and unittest files."""

import ast
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.course import recording
from grader.course.errors import CourseError
from grader.course.filenames import is_test_file
from grader.course.model import MAIN, Check, Exercise, Form, Kind, Suite, test_case
from grader.course.native import tests as files
from grader.course.visible import clipped
from grader.judge.outline import Outline
from grader.recorder.assertions import Assertions
from grader.recorder.reference import Reference
from grader.recorder.vetting import Vetting
from grader.script import wire
from grader.script.observations import Observation
from grader.script.requests import Probe, Request, Start
from grader.script.steps import Collect, Test
from grader.words import Phrase

_MAX_TITLE = 100
_SLOWER_WHEN_WATCHED = 8


class _ListedTest(NamedTuple):
    """A test, as the worker lists it."""

    file: str
    name: str
    variant: int
    title: str
    points: Any
    line: int
    mentioned: Sequence[str]
    """The names in its code."""
    marks: Mapping[str, str]
    """What Gradescope's decorators say of it."""
    position: int = 0
    matchers: Sequence[str] | None = None
    """This and what follows are known once the reference has taken it."""
    target: str = MAIN
    asserts: bool = True


def public_tests(exercise: Exercise, reference: Reference, vetting: Vetting) -> list[Check]:
    """Raises CourseError, also for a test that the reference fails."""
    names = _names(exercise, exercise.folder, reference.suite)
    content = dict(recording.test_files(exercise.folder, names))
    return _TestRecorder(exercise.folder, content, reference, vetting, hidden=False).checks(names)


def hidden_tests(exercise: Exercise, reference: Reference, vetting: Vetting) -> list[Check]:
    """They find the public files beside them. A copy of a public test file counts once."""
    folder, public = exercise.reference.parent, dict(reference.suite.test_files)
    own = dict(recording.test_files(folder, hidden_test_files(exercise, reference.suite)))
    names = [name for name, content in own.items() if content != public.get(name)]
    return _TestRecorder(folder, public | own, reference, vetting, hidden=True).checks(names)


def hidden_test_files(exercise: Exercise, suite: Suite) -> list[str]:
    """With what they need beside them."""
    return _names(exercise, exercise.reference.parent, suite)


def _names(exercise: Exercise, folder: Path, suite: Suite) -> list[str]:
    tests = files.test_files(exercise, folder)
    return files.with_what_they_need(folder, tests, [suite.filename, *suite.module_files])


class _TestRecorder:
    def __init__(
        self,
        folder: Path,
        content: dict[str, bytes],
        reference: Reference,
        vetting: Vetting,
        hidden: bool,
    ) -> None:
        self._folder, self._reference, self._vetting = folder, reference, vetting
        self._request, self._hidden = Request(Start.TESTS, files=tuple(content.items())), hidden
        self._today = day.isoformat() if (day := reference.day_for(None)) else ""
        code = {name: text.decode() for name, text in content.items() if name.endswith(".py")}
        outlines = {name: Outline(text) for name, text in code.items()}
        self._assertions = Assertions(folder, outlines)
        nodes = [node for outline in outlines.values() for node in ast.walk(outline.tree)]
        self._words = {getattr(node, part, "") for node in nodes for part in ("id", "attr", "name")}
        """A target is among these: what else a test gets to is the reference's own business."""

    def checks(self, names: Sequence[str]) -> list[Check]:
        """The reference takes each test twice: watched, and then timed as a student will be."""
        collected = [name for name in names if is_test_file(name) and not files.is_conftest(name)]
        kept = []
        for test, seen in self._observed(self._listing(collected), Probe("entered")):
            if seen.raised and seen.raised.kind == "Skipped":
                self._note(test, "skipped")
            else:
                self._require_passed(seen, test.file, test.line, "fails", test.name)
                kept.append(self._as_watched(test, seen))
        for test, seen in self._observed(kept, Probe("seconds")):
            self._require_passed(seen, test.file, test.line, "flaky", test.name)
            self._vetting.note_seconds(seen.probed["seconds"])
        judged = {test.target for test in kept if test.asserts}
        return [
            self._check(test if test.asserts else self._unpaid(test, test.target in judged))
            for test in sorted(kept, key=_number_of)
        ]

    def _as_watched(self, test: _ListedTest, seen: Observation) -> _ListedTest:
        found: Any = seen.value
        lines = {(file, line) for file, line in found[0]}
        self._assertions.refuse_idle(lines)
        return test._replace(
            matchers=found[1],
            target=self._target(test, seen.probed.get("entered", ())),
            asserts=not lines.isdisjoint(self._assertions.lines),
        )

    def _listing(self, collected: list[str]) -> list[_ListedTest]:
        if not collected:
            return []
        (seen,) = self._reference.runner.observe([Collect(collected, self._today)], self._request)
        self._require_passed(seen, collected[0], None, "unloadable")
        rows: Any = seen.value
        listing = [_ListedTest(*row)._replace(position=at) for at, row in enumerate(rows)]
        for file in sorted(set(collected) - {test.file for test in listing}):
            self._vetting.notes.append(Phrase("test.file.empty", file=file))
        return _with_distinct_titles(list(filter(self._is_graded, listing)))

    def _is_graded(self, test: _ListedTest) -> bool:
        """Raises CourseError for a decorator that cannot be honoured."""
        if "leaderboard_column" in test.marks:
            self._note(test, "leaderboard")
            return False
        visibility = test.marks.get("visibility")
        if "partial_credit" in test.marks:
            problem = Phrase("test.file.partial-credit", name=test.name)
        elif visibility and (visibility == "visible") is self._hidden:
            key = "test.file.not-visible" if self._hidden else "test.file.not-hidden"
            problem = Phrase(key, name=test.name, visibility=visibility)
        elif type(test.points) not in (int, float) or not 0 <= test.points < math.inf:
            problem = Phrase("test.file.points", points=repr(test.points))
        else:
            return True
        raise CourseError(self._folder / test.file, test.line, problem)

    def _unpaid(self, test: _ListedTest, has_other_tests: bool) -> _ListedTest:
        """One that asserts nothing. It must still run, where others judge its target's answers."""
        if test.points not in (0, 1) or not has_other_tests:
            problem = Phrase("assertion.none", name=test.name)
            raise CourseError(self._folder / test.file, test.line, problem)
        self._vetting.notes.append(Phrase("assertion.no-points", name=test.title))
        return test._replace(points=0)

    def _check(self, test: _ListedTest) -> Check:
        step = Test(test.file, test.name, test.variant, test.position, test.matchers, self._today)
        label = re.sub(r"\W", "_", test.name.rpartition("::")[2])
        name = f"{test.target}.{'hidden_' * self._hidden}{label}"
        name += f"[{test.variant}]" if test.variant else ""
        number, tags = test.marks.get("number"), test.marks.get("tags")
        parts = (number and f"{number})", clipped(test.title, _MAX_TITLE), tags and f"[{tags}]")
        title, cases = {"": " ".join(filter(None, parts))}, (test_case(wire.write_script([step])),)
        check = Check(
            name, Form.TEST, Kind.TEST, test.target, test.points, title, cases, self._request
        )
        return check._replace(hidden=self._hidden)

    def _observed(
        self, tests: list[_ListedTest], probe: Probe
    ) -> Iterator[tuple[_ListedTest, Observation]]:
        seconds = _SLOWER_WHEN_WATCHED * self._reference.suite.limits.seconds
        request = self._request._replace(probes=(probe,), seconds=seconds)
        scripts = [self._check(test).cases[0].script for test in tests]
        # One that stops is the last, and is refused.
        replies = list(self._reference.runner.run(scripts, request)) if tests else []
        return zip(tests, (wire.read_reply(reply)[-1] for reply in replies), strict=False)

    def _target(self, test: _ListedTest, entered: Sequence[str]) -> str:
        """What the test's name speaks of; else what it called last; else what it names."""
        outline = self._reference.outline
        known = [name for name in outline.names() if name.rpartition(".")[2] in self._words]
        called = [name for name in map(outline.name_of, reversed(entered)) if name in known]
        candidates = called + [name for name in known if name in test.mentioned]
        title = _bare(test.name.rpartition("::")[2])
        named = sorted((name for name in candidates if _bare(name) in title), key=len, reverse=True)
        return next(iter(named + candidates), MAIN)

    def _note(self, test: _ListedTest, key: str) -> None:
        self._vetting.notes.append(Phrase(f"test.file.{key}", name=test.title))

    def _require_passed(
        self, seen: Observation, file: str, line: int | None, key: str, name: str = ""
    ) -> None:
        is_undefined = seen.raised and seen.raised.kind == "NameError"
        for problem in (seen, *(self._reference.runner.load_problems if is_undefined else ())):
            if missing := self._reference.missing_package(problem):
                raise missing
        if cause := self._fault_in(seen):
            line, file = seen.in_test.place if seen.in_test else (line, file)
            words = Phrase(f"test.file.{key}", name=name, cause=cause)
            raise CourseError(self._folder / file, line, words)

    def _fault_in(self, seen: Observation) -> Phrase | str | None:
        if seen.forbidden and seen.forbidden.action == "process":
            return Phrase("test.file.process")
        try:
            self._reference.refuse_ending((), [seen])
        except CourseError as error:
            return error.problem
        if seen.raised:
            cause = clipped(" ".join(f"{seen.raised.kind}: {seen.raised.message}".split()), 300)
            is_import = seen.raised.kind == "ModuleNotFoundError"
            return Phrase("reference.advice.package", cause=cause) if is_import else cause
        return Phrase("test.file.exits") if seen.exit else None


def _with_distinct_titles(listing: list[_ListedTest]) -> list[_ListedTest]:
    """A title that several tests have gets their class, or else their file."""
    counts = Counter(test.title for test in listing)
    return [
        test._replace(title=f"{test.title} ({test.name.rpartition('::')[0] or test.file})")
        if counts[test.title] > 1
        else test
        for test in listing
    ]


def _number_of(test: _ListedTest) -> list[int]:
    """`1.10` comes after `1.9`."""
    return list(map(int, re.findall(r"\d+", test.marks.get("number", ""))))


def _bare(name: str) -> str:
    return name.replace("_", "").casefold()
