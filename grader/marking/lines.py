"""Finds, for a comment on a line of one file, the same line in the other files of its group."""

from collections.abc import Sequence

from grader.batch.marked.records import Comment
from grader.batch.review.shelf import Piece, Shelf
from grader.batch.similar.features import statements_of
from grader.feedback.result import CheckResult
from grader.report.cohort.model import Listing


def carried_over(comment: Comment, pieces: Sequence[Piece], shelf: Shelf) -> dict[str, Comment]:
    """By student. It is on the first piece. Where no line is surely the same, it is on none."""
    first, *others = pieces
    placed = {first.student: comment} | {piece.student: Comment(comment.text) for piece in others}
    if comment.line is None:
        return placed
    own = next((it for it in shelf.listings(first) if _place(it) == _place(comment)), None)
    if not own or not 0 < comment.line <= own.text.count("\n") + 1:
        raise ValueError(comment)
    statements = statements_of(own.text)
    keys = [key for key, lines in statements.items() if comment.line in lines]
    causes = shelf.result(first).causes
    faults = {it.target for it in causes if (it.line, *_place(it)) == comment[1:]}
    for piece in others:
        places = [
            (line, *_place(listing))
            for listing in shelf.listings(piece)
            for key in keys[:1]
            for line in statements_of(listing.text).get(key, ())
        ]
        if piece.digest == first.digest:
            places = [(comment.line, *_place(comment))]
        elif len(places) != 1:
            at_fault = (it for it in shelf.result(piece).causes if it.target in faults)
            places = [(it.line, *_place(it)) for it in at_fault if it.line][:1]
        if places:
            placed[piece.student] = Comment(comment.text, *places[0])
    return placed


def _place(where: Listing | Comment | CheckResult) -> tuple[str | None, int | None]:
    return where.file, where.cell
