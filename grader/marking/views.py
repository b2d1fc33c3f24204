"""The desk as the page reads it. `web/marking/api.ts` has the same shapes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from grader.batch.marked.last_run import read_last_run
from grader.batch.marked.records import APART, ITEM
from grader.batch.marked.scoring import (
    Opinion,
    marked_parts,
    marked_score,
    points_by_target,
    rows_of,
)
from grader.batch.review.groups import AnswerGroup, differing_lines
from grader.batch.review.shelf import Piece
from grader.course.visible import clipped, visible
from grader.feedback.result import to_json
from grader.judge.verdict import Status
from grader.marking.desk import MarkingDesk
from grader.marking.pile import Pile, id_of
from grader.marking.writing import can_write, uploads_in
from grader.report.cohort.model import Listing
from grader.report.cohort.tally import cause_in_common

Json = dict[str, Any]
_MAX_CODE = 200_000
_MAX_DIFFERING = 3


def pile_view(desk: MarkingDesk) -> Json:
    """All that changes only when the class is graded again."""
    pile, cohort = desk.pile, desk.pile.shelf.cohort
    exercises = [
        {"name": name, "most": most, "targets": pile.shelf.exercises[name].maxima}
        for name, most in cohort.exercises.items()
    ]
    return {
        "stamp": pile.stamp,
        "title": cohort.title,
        "marker": desk.journal.marker,
        "exercises": exercises,
        "groups": [_group(group, pile) for group in pile.groups],
        "pieces": {name: _piece(piece) for name, piece in pile.pieces.items()},
    }


def marks_view(desk: MarkingDesk, stamp: str, seen: int) -> Json:
    """What has changed for a page that knows the first `seen` actions on the pile `stamp`."""
    journal, pile = desk.journal, desk.pile
    unseen = islice(journal.actions.values(), seen if stamp == pile.stamp else 0, None)
    subjects = {change.subject for action in unseen for change in action.changes}
    items = {subject[1] for subject in subjects if subject[0] == ITEM}
    names = {subject[1:] for subject in subjects}
    changed = (
        piece
        for name, piece in pile.by_name.items()
        if name in names or (items and _has_any(desk.opinions(piece), items))
    )
    strays = [
        {"exercise": exercise, "student": student, "opinions": _opinions(desk, opinions, None)}
        for exercise, student, opinions in desk.strays()
    ]
    return {
        "stamp": pile.stamp,
        "seen": len(journal.actions),
        "marks": {id_of(piece): _mark(desk, piece) for piece in changed},
        "rubric": list(_rubric(desk)),
        "strays": strays,
        "problem": desk.rubric_problem and desk.words.show(desk.rubric_problem),
        "isBehind": read_last_run(desk.folder).revision != journal.revision,
        "canWrite": can_write(desk.folder),
        "uploads": [visible(str(path.resolve())) for path in uploads_in(desk.folder)],
    }


def work_view(pile: Pile, piece: Piece, typical: Piece) -> Json:
    listings, result = pile.shelf.listings(piece), pile.shelf.result(piece)
    differing = differing_lines(listings, pile.shelf.listings(typical)) if piece != typical else ()
    each = zip(listings, differing or [frozenset()] * len(listings), strict=True)
    return {
        "result": to_json(result),
        "points": points_by_target(result),
        "listings": [_listing(listing, lines) for listing, lines in each],
    }


def near_view(desk: MarkingDesk, piece: Piece) -> Json:
    found = desk.near.of(piece) if piece.automatic is not None else ()
    # The most cautious comes first, as that is the one that a hurried key takes.
    misses = found and [
        miss._asdict() | {"edits": [edit._asdict() for edit in miss.edits]}
        for miss in sorted(found, key=lambda miss: miss.score)
    ]
    problem = desk.near.problem if found == () and piece.status is Status.FAILED else None
    return {
        "misses": misses,
        "problem": problem and desk.words.show(problem),
        "left": desk.near.left,
    }


def differences_view(pile: Pile, typical: Piece, others: Sequence[Piece]) -> list[Json]:
    """For each: the lines near its fault that the typical file lacks, and a case they differ on."""
    known, found = pile.shelf.listings(typical), []
    for piece in others:
        listings = pile.shelf.listings(piece)
        lines = [
            (number, clipped(text.strip(), 120))
            for listing, numbers in zip(listings, differing_lines(listings, known), strict=True)
            for number, text in enumerate(listing.text.split("\n"), 1)
            if number in numbers
        ]
        fault = next((cause.line for cause in pile.shelf.result(piece).causes if cause.line), 0)
        nearest = sorted(lines, key=lambda line: abs(line[0] - fault))[:_MAX_DIFFERING]
        lacks = sum(map(len, differing_lines(known, listings)))
        deviation = pile.deviations.get((piece.exercise, piece.student))
        about = {"id": id_of(piece), "deviation": deviation and deviation._asdict(), "lacks": lacks}
        found.append(about | {"lines": [text for _, text in sorted(nearest)], "count": len(lines)})
    return found


def _group(group: AnswerGroup, pile: Pile) -> Json:
    first, title, case = group.members[0], "", ""
    if first.status is Status.FAILED:
        result = pile.shelf.result(first)
        for cause in result.causes[:1]:
            title, case = cause_in_common(cause, result), clipped(cause.case, 120)
    elif first.status is Status.PASSED:
        case = _telling_line(pile.shelf.listings(first))
    return {
        "key": group.key,
        "exercise": group.exercise,
        "status": first.status,
        "title": title,
        "case": case,
        "members": list(map(id_of, group.members)),
        "deviating": [
            id_of(member) for member in group.members if member.student in group.deviations
        ],
    }


def _telling_line(listings: Sequence[Listing]) -> str:
    """The longest statement in a block, by which groups that pass can be told apart."""
    lines = (line for listing in listings for line in listing.text.split("\n"))
    inner = (line.strip() for line in lines if line[:1].isspace())
    return clipped(max((line for line in inner if line[:1].isalpha()), key=len, default=""), 120)


def _piece(piece: Piece) -> Json:
    """Without what most pieces lack, as a large class has thousands."""
    rows = [row for row in piece.adjustments if not row.is_marked]
    rare = {
        "number": piece.student_id,
        "team": piece.team,
        "repeats": piece.repeats_examples,
        "late": piece.late and piece.late.percent,
        "extra": sum(row.extra or 0 for row in rows),
    }
    given = [row.score for row in rows if row.score is not None]
    overruled = {"overruled": given[0]} if given else {}
    about = {"student": piece.student, "exercise": piece.exercise, "automatic": piece.automatic}
    return about | {name: value for name, value in rare.items() if value} | overruled


def _mark(desk: MarkingDesk, piece: Piece) -> Json:
    apart = desk.journal.standing((APART, piece.exercise, piece.student))
    return {
        "doubt": desk.doubt(piece),
        "opinions": _opinions(desk, desk.opinions(piece), piece),
        "apart": next((version.value for version in apart), None),
    }


def _opinions(desk: MarkingDesk, opinions: Sequence[Opinion], piece: Piece | None) -> list[Json]:
    found = []
    for by, assessment in opinions:
        rows = rows_of(assessment, desk.journal, desk.words)
        result = piece and desk.pile.points(piece)
        shown = {
            "by": by,
            "comments": [comment._asdict() for comment in assessment.comments],
            "total": marked_score(result, rows) if result else None,
            "parts": marked_parts(result, rows) if result else {},
        }
        found.append(assessment._asdict() | shown)
    return found


def _has_any(opinions: Sequence[Opinion], items: set[str]) -> bool:
    return any(items.intersection(opinion.assessment.items) for opinion in opinions)


def _rubric(desk: MarkingDesk) -> Iterator[Json]:
    for subject in desk.journal.subjects(ITEM):
        sides = zip(desk.journal.items(subject[1]), desk.journal.standing(subject), strict=True)
        yield {
            "id": subject[1],
            "sides": [item._asdict() | {"by": version.by} for item, version in sides],
        }


def _listing(listing: Listing, differing: frozenset[int]) -> Json:
    shown = listing._replace(text=clipped(listing.text.rstrip("\n"), _MAX_CODE))
    return shown._asdict() | {"differing": sorted(differing)}
