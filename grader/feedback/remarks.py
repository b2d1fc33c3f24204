"""What a student should know, though it costs no points."""

from collections.abc import Iterator
from itertools import islice

from grader.course.decoding import UTF_8
from grader.course.model import MAIN
from grader.course.visible import clipped, visible
from grader.course.work.submission import Submission
from grader.feedback.places import in_words
from grader.judge.outline import Outline, nodes_in
from grader.judge.verdict import Status, Verdict
from grader.script.observations import Raised, StopReason
from grader.words import say

_MAX_OF_A_KIND, _MAX_ERROR = 3, 120


def remarks(verdict: Verdict, language: str) -> tuple[str, ...]:
    found = list(_about_the_files(verdict.submission, language))
    # Where something fails, the changed argument may be what costs the points.
    if verdict.all_pass:
        changers = (outcome for outcome in verdict.outcomes if outcome.changed_arguments)
        for target in dict.fromkeys(outcome.check.target for outcome in changers):
            found.append(say(language, "remark.argument", target=target))
    return (*found, *_about_the_top_level(verdict, language))


def _about_the_files(submission: Submission, language: str) -> Iterator[str]:
    if submission.encoding != UTF_8:
        yield say(language, "remark.encoding", encoding=submission.encoding)
    for name in submission.shadowing[:_MAX_OF_A_KIND]:
        yield say(language, "remark.shadows", module=visible(name, keep=""))
    untimed = (pair for pair in submission.broken_cells() if pair[0].magic != "timeit")
    for cell, broken in islice(untimed, _MAX_OF_A_KIND):
        if location := broken.place and submission.locate(broken.place):
            key = "notebook.remark.left-out" if cell.magic else "notebook.remark.unreadable"
            where, error = in_words(location, language), _in_short(broken.kind, broken.message)
            yield say(language, key, place=where, error=error, magic=cell.magic)


def _about_the_top_level(verdict: Verdict, language: str) -> Iterator[str]:
    """What went wrong outside the functions, unless a check of the main program says so."""
    of_main = [outcome for outcome in verdict.outcomes if outcome.check.target == MAIN]
    if not verdict.load_problems or any(outcome.status is not Status.PASSED for outcome in of_main):
        return
    raised, stopped = verdict.load_problems[0].raised, verdict.load_problems[0].stopped
    # Functions are loaded without the arguments and the files that a run of the program gets.
    runs_well = (
        any(outcome.check.standard for outcome in of_main) and not verdict.submission.notebooks
    )
    if raised and (runs_well or _lacks_arguments(raised, verdict.submission)):
        return
    if raised and raised.place and (location := verdict.submission.locate(raised.place)):
        where, error = in_words(location, language), _in_short(raised.kind, raised.message)
        yield say(language, "remark.top-level-error", place=where, error=error)
    elif stopped and stopped.reason is not StopReason.INPUT:
        yield say(language, "remark.top-level-stopped")


def _lacks_arguments(raised: Raised, submission: Submission) -> bool:
    is_too_short = raised.kind == "IndexError" or "not enough values to unpack" in raised.message
    return is_too_short and any(
        "argv" in (getattr(node, "attr", None), getattr(node, "id", None))
        for node in nodes_in([Outline.of(submission).tree])
    )


def _in_short(kind: str, message: str) -> str:
    return clipped(visible(f"{kind}: {message}", keep=""), _MAX_ERROR)
