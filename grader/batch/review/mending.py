"""Finds the near misses of one file, by editing it and having it judged again."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal, NamedTuple

from grader.batch.grading.jobs import Work
from grader.batch.grading.judging import Conditions, as_judged
from grader.course.diagnosis import Diagnosis
from grader.course.model import Form, Suite, tidy
from grader.course.work.submission import Submission
from grader.explaining import search_for
from grader.feedback.investigation import Investigation, investigate
from grader.feedback.ranking import Finding
from grader.feedback.repair import rewrites, syntax
from grader.feedback.scoring import scored
from grader.judge.engine import judge
from grader.judge.outline import Outline
from grader.judge.verdict import Status, Verdict
from grader.script.observations import Place
from grader.words import Words

_MOST_REPAIRS = 3
"""Besides those that make it compile."""
_LONGEST_FILE = 50_000

MissKind = Literal["repair", "unfinished", "helper", "examples"]


class LineEdit(NamedTuple):
    """An added line has no `old`, and goes above `line`. A line that goes has no `new`."""

    file: str | None
    cell: int | None
    line: int
    old: str | None
    new: str | None


class NearMiss(NamedTuple):
    """A suggestion to the teacher. It changes no grade."""

    kind: MissKind
    score: float
    words: str
    target: str
    """The function that it is about, if it is about one."""
    edits: tuple[LineEdit, ...]
    scores: Mapping[str, float]
    """The new points of each target whose points change."""


class _EditedWork(NamedTuple):
    """The work after some edits, as it was judged."""

    verdict: Verdict
    points: dict[str, float]
    """By target."""
    left_out: tuple[str, ...] = ()

    @property
    def work(self) -> Submission:
        return self.verdict.submission

    def beats(self, other: "_EditedWork") -> bool:
        """No target may pay for another's gain."""
        keeps_all = all(points >= other.points[name] for name, points in self.points.items())
        return keeps_all and self.points != other.points


class Mender(ExitStack):
    """The pool's task for one exercise."""

    def __init__(self, suite: Suite, reference: Submission | None, conditions: Conditions) -> None:
        super().__init__()
        self._suite, self._reference = suite, reference
        self._words = Words(conditions.language)
        self._workers = self.enter_context(conditions.workers())

    def __call__(self, work: Work) -> tuple[float, list[NearMiss]]:
        """The score as it is, and the near misses. Raises WorkerError."""
        original = self._judged(as_judged(self._suite, work))
        score, written = tidy(sum(original.points.values())), _as_written(original.work)
        if written.unreadable or sum(map(len, written.sources.values())) > _LONGEST_FILE:
            return score, []
        start = original
        is_broken = original.verdict.syntax or any(original.work.broken_cells())
        for version in self._that_compile(written) if is_broken else ():
            # One that gains nothing yet may, after a repair.
            if version.beats(start) or (start is original and version.points == start.points):
                start = version
        repaired = self._repaired(start)
        found = [self._near_miss(repaired, original)] if repaired and repaired.beats(start) else []
        for helpers, version in self._with_right_helpers(start):
            found.append(self._near_miss(version, original, helpers))
        found.sort(key=lambda near: (-near.score, len(near.edits)))
        # What only makes it compile comes first: the others also forgive a fault in its logic.
        return score, [self._near_miss(start, original)] * start.beats(original) + found

    def _judged(self, work: Submission, left_out: tuple[str, ...] = ()) -> _EditedWork:
        verdict, points = judge(self._suite, work, self._workers), dict[str, float]()
        for check, status, *_ in verdict.outcomes:
            earned = check.points if status is Status.PASSED else 0
            points[check.target] = tidy(points.get(check.target, 0) + earned)
        return _EditedWork(verdict, points, left_out)

    def _that_compile(self, work: Submission) -> Iterator[_EditedWork]:
        """With a few edits; then without each broken part, and without all of them."""
        broken = {file: syntax.broken_parts(text) for file, text in work.sources.items()}
        parts = [(file, part) for file, parts in broken.items() for part in parts]
        for dropped in dict.fromkeys(((), *((part,) for part in parts), tuple(parts))):
            sources = dict(work.sources)
            for file, part in dropped:
                sources[file] = syntax.without(sources[file], part)
            each = (syntax.mended(text) for text in sources.values())
            ways = [texts + texts[-1:] * 3 for texts in each]
            for texts in dict.fromkeys(zip(*ways, strict=False)):
                edited = work._replace(sources=dict(zip(sources, texts, strict=True)))
                yield (version := self._judged(edited, tuple(part.name for _, part in dropped)))
                if version.verdict.all_pass:
                    return

    def _repaired(self, start: _EditedWork) -> _EditedWork | None:
        """Edits count once a target passes: one that only fits the examples mends nothing."""
        best, current, given_up = None, start, set[str]()
        for _ in range(_MOST_REPAIRS):
            if not (found := self._repaired_once(current, given_up)):
                break
            target, current = found
            outcomes = (
                outcome for outcome in current.verdict.outcomes if outcome.check.target == target
            )
            if all(
                outcome.status is Status.PASSED or outcome.check.form.is_rule
                for outcome in outcomes
            ):
                best = current
        return best

    def _repaired_once(
        self, version: _EditedWork, given_up: set[str]
    ) -> tuple[str, _EditedWork] | None:
        verdict, language = version.verdict, self._words.language
        if verdict.syntax or not any(outcome.failure for outcome in verdict.outcomes):
            return None
        result = scored(self._suite, verdict, language, "")
        found = investigate(self._suite, verdict, result, self._workers, language, None, None)
        for finding in found.findings:
            target = finding.check.target
            is_begun = finding.cause.diagnosis is not Diagnosis.NOT_STARTED
            if finding.is_shown and is_begun and target not in given_up:
                for work, is_sure in self._edits(finding, found):
                    edited = self._judged(work, version.left_out)
                    if edited.beats(version) or (is_sure and edited.points == version.points):
                        return target, edited
                given_up.add(target)
        return None

    def _edits(self, finding: Finding, found: Investigation) -> Iterator[tuple[Submission, bool]]:
        """Each with whether it mends the cause beyond doubt, though it may earn nothing yet."""
        facts, work = found.facts, found.facts.verdict.submission
        if (source := rewrites.without_slip(finding, facts.outline, work.source)) != work.source:
            yield _with_source(work, work.entry, source), True
        for source in rewrites.with_forgotten_case(finding, work.source):
            yield _with_source(work, work.entry, source), False
        # Failing that, a first of two edits: one that gets the examples right.
        outcomes = facts.verdict.outcomes
        fewer = [
            outcome for outcome in outcomes if outcome.check is finding.check or not outcome.failure
        ]
        is_first = finding.check.form is Form.EXAMPLES and len(fewer) < len(outcomes)
        for wanted in (outcomes, tuple(fewer))[: 1 + is_first]:
            asked = facts._replace(verdict=facts.verdict._replace(outcomes=wanted))
            search = search_for(finding, asked, self._suite, self._workers)
            edits = search.edits(only_likely=wanted is not outcomes) if search else []
            for _, file, source in edits:
                source = rewrites.without_added_brackets(work.sources[file], source)
                yield _with_source(work, file, source), False

    def _with_right_helpers(self, version: _EditedWork) -> Iterator[tuple[list[str], _EditedWork]]:
        """A helper keeps the points that it earned itself."""
        if not self._reference or version.verdict.syntax:
            return
        own, theirs = Outline(version.work.source), Outline(self._reference.source)
        outcomes = version.verdict.outcomes
        lost = {check.target for check, status, *_ in outcomes if status is not Status.PASSED}
        faulty = theirs.definitions.keys() - (version.points.keys() - lost)
        needed = (own.named_by(target) & faulty - {target} for target in sorted(lost))
        best, choices = version, sorted({tuple(sorted(names)) for names in needed if names})
        for helpers in sorted(choices, key=len):
            source = rewrites.with_helpers(version.work.source, self._reference.source, helpers)
            helped = self._judged(_with_source(version.work, version.work.entry, source))
            kept = {name: points for name, points in version.points.items() if name in helpers}
            helped = helped._replace(points=helped.points | kept)
            if helped.beats(version) and not best.beats(helped):
                best = helped
                yield list(helpers), helped

    def _near_miss(
        self, version: _EditedWork, original: _EditedWork, helpers: list[str] | None = None
    ) -> NearMiss:
        edits = tuple(_line_edits(_as_written(original.work), _as_written(version.work)))
        kind: MissKind = "helper" if helpers else "unfinished" if version.left_out else "repair"
        names = [name for name in helpers or version.left_out if name]
        scores = dict(version.points.items() - original.points.items())
        score = tidy(sum(version.points.values()))
        changed = sum(edit.new is not None for edit in edits)
        key = "unfinished-part" if kind == "unfinished" and not names else kind
        points = self._words("own.points", score=score, most=self._suite.max_score)
        words = self._words(f"review.{key}", names=", ".join(names), count=changed, points=points)
        if kind == "unfinished" and changed:
            words = self._words("review.unfinished-repaired", words=words, count=changed)
        about = names or sorted(scores)
        return NearMiss(kind, score, words, about[0] if len(about) == 1 else "", edits, scores)


def _as_written(work: Submission) -> Submission:
    """With the cells of a notebook that were left out for their syntax."""
    sources, notebooks = dict(work.sources), dict(work.notebooks)
    for name, notebook in work.notebooks.items():
        lines, cells = sources[name].split("\n"), []
        for cell in notebook.cells:
            if cell.problem and not cell.magic:
                lines[cell.start - 1 : cell.start - 1 + len(cell.lines)] = cell.lines
            cells.append(cell if cell.magic else cell._replace(problem=None))
        sources[name], notebooks[name] = "\n".join(lines), notebook._replace(cells=tuple(cells))
    return work._replace(sources=sources, notebooks=notebooks)


def _with_source(work: Submission, file: str, source: str) -> Submission:
    """The cells of a notebook move along with their lines."""
    notebooks = dict(work.notebooks)
    if notebook := notebooks.get(file):
        changes = _changes(work.sources[file].split("\n"), source.split("\n"))
        moves = [(end, len(new) - (end - start)) for start, end, new in changes]
        cells = (
            cell._replace(start=cell.start + sum(by for end, by in moves if end < cell.start))
            for cell in notebook.cells
        )
        notebooks[file] = notebook._replace(cells=tuple(cells))
    return work._replace(sources={**work.sources, file: source}, notebooks=notebooks)


def _changes(old: list[str], new: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Each stretch of the old lines that differs, with what stands in its place."""
    if len(old) == len(new):
        yield from ((at, at + 1, [line]) for at, line in enumerate(new) if line != old[at])
        return
    for kind, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if kind != "equal":
            yield start, end, new[first:last]


def _paired(
    old: list[str], start: int, end: int, new: list[str]
) -> Iterator[tuple[int, str | None, str | None]]:
    """Each new line with the old one that it replaces. Lines are added where that fits best."""

    def likeness(was: str, now: str) -> float:
        return SequenceMatcher(None, was, now).ratio()

    added = len(new) - (end - start)
    if (
        start < end
        and added > 0
        and likeness(old[start], new[added]) > likeness(old[start], new[0])
    ):
        yield from ((start, None, now) for now in new[:added])
        new = new[added:]
    for at, (was, now) in enumerate(zip_longest(old[start:end], new), start):
        yield min(at, end), was, now


def _line_edits(work: Submission, edited: Submission) -> Iterator[LineEdit]:
    for file, source in work.sources.items():
        old, name = source.split("\n"), "" if file == work.entry else file
        for start, end, new in _changes(old, edited.sources[file].split("\n")):
            for at, was, now in _paired(old, start, end, new):
                found = work.locate(Place(min(at, len(old) - 1) + 1, name))
                where = (found.file or None, found.cell, found.line) if found else (None, None, 1)
                if was or now:
                    yield LineEdit(*where, was or None, now or None)
