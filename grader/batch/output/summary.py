"""The few lines that end a run."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.batch.gradebook.columns import Column
from grader.batch.gradebook.upload import Upload
from grader.batch.grading.results import Results
from grader.batch.output import folder
from grader.course.visible import clipped, visible
from grader.judge.verdict import Status
from grader.report.cohort.model import Cluster, Notice
from grader.report.cohort.tally import Tally
from grader.words import Words

_LISTED = 8
_MISTAKES = 3
_NAME_WIDTH = 36
_STATUSES = (Status.PASSED, Status.FAILED, Status.MISSING, Status.ERROR)


class Summary(NamedTuple):
    words: Words
    out: Path
    tally: Tally

    def render(
        self,
        layout: str,
        results: Results,
        clusters: Sequence[Cluster],
        notices: Sequence[Notice],
        set_aside: Sequence[str],
        upload: Upload | None,
    ) -> str:
        words = self.words
        renamed = Notice(words("summary.set-aside"), tuple(set_aside))
        has_failed = any(grade.status is Status.FAILED for grade in self.tally.grades)
        alike = sum(len(cluster.students) for cluster in clusters)
        sections = [
            self._head(layout, results),
            self._scores(),
            self._mistakes(),
            [words("summary.similar", count=len(clusters), files=alike)] if clusters else [],
            [words("report.before-upload").upper()] if notices else [],
            *map(self._listed, (*notices, renamed)),
            [words("summary.again")] if results.has_faults else [],
            [*self._gradebook(upload), words("summary.open", path=self.out / folder.REPORT)],
            [words("mark.invite", folder=self.out)] if has_failed else [],
        ]
        texts = ("\n".join(visible(line, keep="") for line in lines) for lines in sections)
        return "\n\n".join(filter(None, texts))

    def _head(self, layout: str, results: Results) -> Iterator[str]:
        key = "summary.head-stored" if results.stored else "summary.head"
        counts = {"graded": results.graded, "stored": results.stored}
        yield self.words(key, students=len(self.tally.grades), layout=layout, **counts)
        if deadline := self.tally.cohort.deadline:
            late = sum(bool(grade.late) for grade in self.tally.grades)
            yield self.words("summary.deadline", deadline=deadline, count=late)
        if adjusted := sum(grade.adjusted for grade in self.tally.grades):
            yield self.words("summary.adjusted", count=adjusted)

    def _scores(self) -> Iterator[str]:
        words, cohort = self.words, self.tally.cohort
        rows = [["", *(words(f"count.{status}") for status in _STATUSES), words("count.mean")]]
        for name, own in self.tally.exercises.items():
            mean = "-" if own.mean is None else words.show(round(own.mean, 1))
            weight = f" x{words.show(by)}" if (by := cohort.weight(name)) != 1 else ""
            counts = (str(own.statuses[status]) for status in _STATUSES)
            rows.append([_short(name) + weight, *counts, f"{mean}/{words.show(own.max_score)}"])
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        for name, *cells in rows:
            yield "  ".join(("", name.ljust(first), *map(str.rjust, cells, widths)))

    def _mistakes(self) -> Iterator[str]:
        if common := self.tally.top_mistakes()[:_MISTAKES]:
            yield self.words("report.top-mistakes") + ":"
        for mistake in common:
            students = self.words("report.students-count", count=len(mistake.students))
            line = clipped(f"  {students}: {mistake.summary}", 120)
            is_placed = len(self.tally.exercises) == 1 or mistake.target in mistake.summary.split()
            yield line if is_placed else f"{line} ({_short(mistake.exercise)})"

    def _listed(self, notice: Notice) -> Iterator[str]:
        if notice.lines:
            yield f"{notice.title} ({len(notice.lines)}):"
        yield from (f"  {clipped(line, 300)}" for line in notice.lines[:_LISTED])
        if len(notice.lines) > _LISTED:
            yield "  " + self.words("summary.more", count=len(notice.lines) - _LISTED)

    def _gradebook(self, upload: Upload | None) -> Iterator[str]:
        if not upload:
            return
        path = self.out / (folder.GRADEBOOK + upload.suffix)
        columns = ", ".join(map(self._column, upload.columns))
        yield self.words("summary.gradebook", path=path, columns=columns, count=upload.filled)
        if upload.roster.platform and upload.filled:
            yield self.words("summary.upload", platform=upload.roster.platform)

    def _column(self, column: Column) -> str:
        key = "on-scale" if column.scale else "out-of" if column.maximum else "not-scaled"
        return self.words(f"summary.{key}", title=column.title, most=column.maximum)


def _short(exercise: str) -> str:
    """Dodona's names are paths, which differ at the end."""
    return exercise if len(exercise) <= _NAME_WIDTH else "..." + exercise[3 - _NAME_WIDTH :]
