"""The few lines that end a run."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.batch import output
from grader.batch.run import Outcome
from grader.course.visible import clipped, visible
from grader.judge.verdict import Status
from grader.report.plural import counted
from grader.report.tally import Tally

_LISTED = 8
_MISTAKES = 3
_NAME_WIDTH = 36


def render(outcome: Outcome, out: Path) -> str:
    tally = outcome.tally
    stored = tally.files - outcome.graded
    head = f"{counted(len(tally.grades), 'student')} ({outcome.layout}): "
    head += f"{counted(outcome.graded, 'file')} graded"
    sections = [
        [head + (f", {stored:,} with a stored result." if stored > 0 else ".")],
        _scores(tally),
        _mistakes(tally),
        _listed("Not checked", tally.errors, output.RESULTS),
        _listed(
            "Files to look at",
            [f"{one.path}: {one.reason}" for one in tally.cohort.skipped if not one.routine],
            output.NOT_GRADED,
        ),
        _listed(
            "Not on the roster, so not in the gradebook", tally.cohort.unmatched, output.REPORT
        ),
        _listed("On the roster, with nothing handed in", tally.cohort.absent, output.REPORT),
        _listed("Changed since the last run, and kept as", outcome.set_aside, "the folder"),
        [*_gradebook(outcome, out), f"Open {out / output.REPORT}; the rest is beside it."],
    ]
    texts = ("\n".join(visible(line, keep="") for line in lines) for lines in sections)
    return "\n\n".join(filter(None, texts))


def _scores(tally: Tally) -> Iterator[str]:
    width = max(len(_short(name)) for name in tally.exercises)
    yield f"  {'':<{width}}  passed  failed  missing  error  mean"
    for name, one in tally.exercises.items():
        counts = one.statuses
        mean = "-" if one.mean is None else f"{one.mean:.1f}/{one.max_score:g}"
        yield (
            f"  {_short(name):<{width}}  {counts[Status.PASSED]:>6}  {counts[Status.FAILED]:>6}"
            f"  {counts[Status.MISSING]:>7}  {counts[Status.ERROR]:>5}  {mean}"
        )


def _mistakes(tally: Tally) -> Iterator[str]:
    every = [(name, each) for name, one in tally.exercises.items() for each in one.mistakes()]
    common = sorted(every, key=lambda pair: -len(pair[1].students))[:_MISTAKES]
    if common:
        yield "Most common mistakes:"
    for name, mistake in common:
        line = clipped(f"  {counted(len(mistake.students), 'student')}: {mistake.summary}", 120)
        unplaced = len(tally.exercises) > 1 and mistake.target not in mistake.summary.split()
        yield f"{line} ({_short(name)})" if unplaced else line


def _short(exercise: str) -> str:
    """Dodona's names are paths, which differ at the end."""
    return exercise if len(exercise) <= _NAME_WIDTH else "..." + exercise[3 - _NAME_WIDTH :]


def _listed(title: str, lines: Sequence[str], rest_in: str) -> Iterator[str]:
    if lines:
        yield f"{title} ({len(lines):,}):"
    yield from (f"  {clipped(line, 240)}" for line in lines[:_LISTED])
    if len(lines) > _LISTED:
        yield f"  and {len(lines) - _LISTED:,} more, in {rest_in}"


def _gradebook(outcome: Outcome, out: Path) -> Iterator[str]:
    if book := outcome.gradebook:
        columns = ", ".join(
            f'"{one.title}"' + (f" (out of {one.maximum:g})" if one.maximum else " (not scaled)")
            for one in book.columns
        )
        upload = f" Upload it to {book.roster.platform}." * bool(book.roster.platform)
        rows = counted(outcome.filled, "student")
        yield f"{out / book.filename} has {columns} for {rows}.{upload * bool(outcome.filled)}"
