"""What the marks in a journal count for: as rows of adjustments, or as a doubt."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from grader.batch.marked.journal import Journal
from grader.batch.marked.records import MARK, Assessment
from grader.course.model import tidy
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.cohort.model import Adjustment
from grader.words import Words


class Doubt(StrEnum):
    """Why marks do not count until the teacher has looked."""

    CONFLICT = "conflict"
    CHANGED = "changed"
    REGRADED = "regraded"
    ITEM = "item"


class Opinion(NamedTuple):
    by: str
    assessment: Assessment


def opinions_on(journal: Journal, exercise: str, student: str) -> list[Opinion]:
    """More than one is a conflict. Markers who give the same points add up their comments."""
    found: list[Opinion] = []
    for _, by, value in journal.standing((MARK, exercise, student)):
        assert isinstance(value, Assessment)
        for position, (first, earlier) in enumerate(found):
            if _points_of(earlier) == _points_of(value):
                comments = tuple(dict.fromkeys((*earlier.comments, *value.comments)))
                found[position] = Opinion(first, earlier._replace(comments=comments))
                break
        else:
            found.append(Opinion(by, value))
    return found


def doubt_about(
    opinions: Sequence[Opinion], digest: str, result: Result, journal: Journal
) -> Doubt | None:
    """`digest` and `result` are those of the work that counts now."""
    if len(opinions) != 1:
        return Doubt.CONFLICT if opinions else None
    own = opinions[0].assessment
    if own.work != digest:
        return Doubt.CHANGED
    if any(len(journal.items(name)) > 1 for name in own.items):
        return Doubt.ITEM
    return Doubt.REGRADED if _is_outdated(own, result, journal) else None


def rows_of(assessment: Assessment, journal: Journal, words: Words) -> tuple[Adjustment, ...]:
    reason = words.find(f"mark.taken.{assessment.taken}")
    rows = [Adjustment(comment=reason)] if reason else []
    rows += _scores_of(assessment)
    for item in (item for name in assessment.items for item in journal.items(name)[:1]):
        rows.append(Adjustment(extra=item.points or None, comment=item.words, target=item.target))
    for text, line, file, cell in assessment.comments:
        rows.append(Adjustment(comment=text, line=line, file=file, cell=cell))
    return tuple(row._replace(is_marked=True) for row in rows)


def marked_score(result: Result, rows: Sequence[Adjustment]) -> float | None:
    """None where the rows change no points. A function, and the whole, stay from 0 to their most.

    Work that could not be checked needs a score: there is nothing to add items to.
    """
    given = {row.target: row.score for row in rows if row.score is not None}
    if not given and (result.status is Status.ERROR or not any(row.extra for row in rows)):
        return None
    parts = marked_parts(result, rows)
    extra = sum(row.extra or 0 for row in rows if row.target not in parts)
    return tidy(_within(given.get("", sum(parts.values())) + extra, result.max_score))


def marked_parts(result: Result, rows: Sequence[Adjustment]) -> dict[str, float]:
    """By function. A score for the whole leaves the functions without points of their own."""
    given = {row.target: row.score for row in rows if row.score is not None}
    parts = {}
    for target, (earned, most) in () if "" in given else points_by_target(result).items():
        extra = sum(row.extra or 0 for row in rows if row.target == target)
        parts[target] = tidy(_within(given.get(target, earned) + extra, most))
    return parts


def points_by_target(result: Result) -> dict[str, tuple[float, float]]:
    """What each earned, and could earn."""
    found: dict[str, tuple[float, float]] = {}
    for check in result.checks:
        earned, most = found.get(check.target, (0, 0))
        found[check.target] = tidy(earned + check.score), tidy(most + check.max_score)
    return found


def automatic_score(result: Result) -> float | None:
    return result.score if result.status in (Status.PASSED, Status.FAILED) else None


def _scores_of(own: Assessment) -> list[Adjustment]:
    scores = {"": own.score} if own.score is not None else own.scores
    return [Adjustment(score=score, target=target) for target, score in scores.items()]


def _points_of(own: Assessment) -> tuple[object, ...]:
    return own.work, own.most, own.score, own.scores, sorted(own.items)


def _is_outdated(own: Assessment, result: Result, journal: Journal) -> bool:
    """Whether other checks have turned what the marker meant into something else."""
    then, now = own.automatic, automatic_score(result)
    points = [item.points for name in own.items for item in journal.items(name)]
    if own.is_plain:
        return then != now
    if not (own.sets_score or any(points)) or now is None:
        return False
    if own.most != result.max_score or not own.scores.keys() <= points_by_target(result).keys():
        return True
    if then is None or then == now:
        return False
    if not own.sets_score:
        # Points that made up for a check would count twice, and so would points taken off for one.
        return any(given * (now - then) > 0 for given in points)
    given = marked_score(result, _scores_of(own)) or 0
    # A score that was a favour may now be a penalty, or the reverse.
    return min(then, now) <= given <= max(then, now) and given != now


def _within(points: float, most: float) -> float:
    return min(max(points, 0), most)
