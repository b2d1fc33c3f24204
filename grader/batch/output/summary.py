"""The few lines that end a run."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.batch.gradebook.upload import Upload
from grader.batch.grading.results import Results
from grader.batch.notices import Notices, Topic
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


def summary(
    tally: Tally,
    layout: str,
    results: Results,
    clusters: Sequence[Cluster],
    notices: Notices,
    upload: Upload | None,
    out: Path,
) -> str:
    # The command tells of the questions itself, with the ways to answer them.
    words, listed = notices.words, notices.listed(Topic.ASK)
    has_failed = any(grade.status is Status.FAILED for grade in tally.grades)
    alike = sum(len(cluster.students) for cluster in clusters)
    filled_in = _gradebook(upload, out, words) if upload and not notices.hold_upload else ()
    sections = [
        _head(tally, layout, results, words),
        _scores(tally, words),
        _mistakes(tally, words),
        [words("summary.similar", count=len(clusters), files=alike)] if clusters else [],
        [words("report.before-upload").upper()] if listed else [],
        *(_listed(notice, words) for notice in listed),
        [words("summary.again")] if results.has_faults else [],
        [*filled_in, words("summary.open", path=out / folder.REPORT)],
        [words("mark.invite", folder=out)] if has_failed else [],
    ]
    texts = ("\n".join(visible(line, keep="") for line in lines) for lines in sections)
    return "\n\n".join(filter(None, texts))


def _head(tally: Tally, layout: str, results: Results, words: Words) -> Iterator[str]:
    key = "summary.head-stored" if results.stored else "summary.head"
    counts = {"students": len(tally.grades), "graded": results.graded, "stored": results.stored}
    yield words(key, layout=layout, **counts)
    if deadline := tally.cohort.deadline:
        late = sum(bool(grade.late) for grade in tally.grades)
        yield words("summary.deadline", deadline=deadline, count=late)
    if adjusted := sum(grade.adjusted for grade in tally.grades):
        yield words("summary.adjusted", count=adjusted)


def _scores(tally: Tally, words: Words) -> Iterator[str]:
    rows = [["", *(words(f"count.{status}") for status in _STATUSES), words("count.mean")]]
    for name, counted in tally.exercises.items():
        mean = "-" if counted.mean is None else words.show(round(counted.mean, 1))
        weight = f" x{words.show(by)}" if (by := tally.cohort.weight(name)) != 1 else ""
        counts = (str(counted.statuses[status]) for status in _STATUSES)
        rows.append([_short(name) + weight, *counts, f"{mean}/{words.show(counted.max_score)}"])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join(("", name.ljust(first), *map(str.rjust, cells, widths)))


def _mistakes(tally: Tally, words: Words) -> Iterator[str]:
    if common := tally.top_mistakes()[:_MISTAKES]:
        yield words("report.top-mistakes") + ":"
    for mistake in common:
        students = words("report.students-count", count=len(mistake.students))
        line = clipped(f"  {students}: {mistake.summary}", 120)
        is_placed = len(tally.exercises) == 1 or mistake.target in mistake.summary.split()
        yield line if is_placed else f"{line} ({_short(mistake.exercise)})"


def _listed(notice: Notice, words: Words) -> Iterator[str]:
    yield f"{notice.title} ({len(notice.lines)}):"
    yield from (f"  {clipped(line, 300)}" for line in list(notice.lines)[:_LISTED])
    if len(notice.lines) > _LISTED:
        yield "  " + words("summary.more", count=len(notice.lines) - _LISTED)


def _gradebook(upload: Upload, out: Path, words: Words) -> Iterator[str]:
    titles = []
    for column in upload.columns:
        key = "on-scale" if column.scale else "out-of" if column.maximum else "not-scaled"
        titles.append(words(f"summary.{key}", title=column.title, most=column.maximum))
    path = out / (folder.GRADEBOOK + upload.suffix)
    yield words("summary.gradebook", path=path, columns=", ".join(titles), count=upload.filled)
    if upload.roster.platform and upload.filled:
        yield words("summary.upload", platform=upload.roster.platform)


def _short(exercise: str) -> str:
    """Dodona's names are paths, which differ at the end."""
    return exercise if len(exercise) <= _NAME_WIDTH else "..." + exercise[3 - _NAME_WIDTH :]
