"""What markers decide, and its form in JSON."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from grader.report.cohort.model import as_comment

MAX_POINTS = 1_000_000
MAX_TEXT = 5_000
ITEM, MARK, APART = "item", "mark", "apart"
Subject = tuple[str, ...]
"""`(ITEM, id)`, `(MARK, exercise, student)` or `(APART, exercise, student)`."""
_Kind = TypeVar("_Kind")


class RubricItem(NamedTuple):
    """One line of the rubric."""

    words: str
    points: float
    exercise: str = ""
    """Empty where it is for each exercise."""
    target: str = ""
    """The function whose points it changes, if it is for one."""
    removed: bool = False


class Comment(NamedTuple):
    text: str
    line: int | None = None
    file: str | None = None
    cell: int | None = None


class Assessment(NamedTuple):
    """All that a marker made of one student's work for one exercise."""

    work: str
    """The digest of the files that were looked at."""
    automatic: float | None
    most: float
    """With `automatic`: how those files had been graded."""
    score: float | None = None
    """In place of the automatic one. The rubric's items are added to it."""
    scores: Mapping[str, float] = {}
    """The same by function, where there is no `score`."""
    taken: str = ""
    """The kind of near miss that `scores` come from."""
    items: tuple[str, ...] = ()
    comments: tuple[Comment, ...] = ()

    @property
    def sets_score(self) -> bool:
        return self.score is not None or bool(self.scores)

    @property
    def is_plain(self) -> bool:
        """Whether it only agrees with the automatic result."""
        return not (self.sets_score or self.items or self.comments)


Value = RubricItem | Assessment | str | None
"""By the kind of subject. A text names the files that were taken out of a group together."""


def to_json(value: Value | Comment) -> Any:
    """Without the fields that have their default."""
    if value is None or isinstance(value, str):
        return value
    fields = value._asdict()
    if isinstance(value, Assessment) and value.comments:
        fields["comments"] = list(map(to_json, value.comments))
    defaults = value._field_defaults
    return {name: field for name, field in fields.items() if field != defaults.get(name, ...)}


def from_json(subject: Subject, fields: Any) -> Value:
    """Raises ValueError, TypeError or AttributeError for what no marker can have written."""
    kind, size = subject[0], len(subject)
    if (kind, size) == (ITEM, 2):
        return item_from(fields)
    if (kind, size) == (MARK, 3):
        return None if fields is None else _assessment(**fields)
    if (kind, size) == (APART, 3):
        return None if fields is None else typed(fields, str)
    raise ValueError(subject)


def item_from(fields: Any) -> RubricItem:
    item = RubricItem(**fields)
    names = typed(item.exercise, str), typed(item.target, str)
    return RubricItem(
        text_from(item.words), points_from(item.points), *names, typed(item.removed, bool)
    )


def comment_from(fields: Any) -> Comment:
    text, line, file, cell = Comment(**fields)
    place = line and typed(line, int), file and typed(file, str), cell and typed(cell, int)
    return Comment(text_from(text), *place)


def points_from(value: Any) -> float:
    if isinstance(value, bool) or not abs(value) <= MAX_POINTS:
        raise ValueError(value)
    points: float = value
    return points


def text_from(value: Any) -> str:
    if not 0 < len(text := typed(value, str).strip()) <= MAX_TEXT:
        raise ValueError(len(text))
    return as_comment(text)


def typed(value: object, kind: type[_Kind]) -> _Kind:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _assessment(**fields: Any) -> Assessment:
    own = Assessment(**fields)
    return Assessment(
        typed(own.work, str),
        None if own.automatic is None else points_from(own.automatic),
        points_from(own.most),
        None if own.score is None else points_from(own.score),
        {target: points_from(points) for target, points in own.scores.items()},
        typed(own.taken, str),
        tuple(typed(item, str) for item in own.items),
        tuple(map(comment_from, own.comments)),
    )
