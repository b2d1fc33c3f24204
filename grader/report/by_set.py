"""A student's exercises under the sets that they belong to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.course.model import in_language
from grader.course.sets import ALL_POINTS, ExerciseSet
from grader.course.visible import visible
from grader.feedback.result import Result
from grader.report import terminal
from grader.report.style import Style
from grader.words import Words


class WeightedSet(NamedTuple):
    exercise_set: ExerciseSet
    weights: dict[str, float]
    """By the name of each of its exercises."""


def overview(
    results: Sequence[Result], sets: Sequence[WeightedSet], language: str, style: Style
) -> str:
    words = Words(language)
    rows = terminal.overview_rows(results, language, style)
    row_of = {result.exercise: row for result, row in zip(results, rows, strict=True)}
    blocks = []
    for exercise_set, weights in sets:
        block = [_heading(exercise_set, words, style)]
        if note := " ".join(_late_rule(exercise_set, words)):
            block.append(style.paint(note, "dim"))
        for name, weight in weights.items():
            weighted = f" ({words('student.sets.weight', weight=weight)})" if weight != 1 else ""
            block.append(row_of[name] + weighted)
        blocks.append(block)
    placed = {name for _, weights in sets for name in weights}
    if others := [row for name, row in row_of.items() if name not in placed]:
        blocks.append([style.paint(words("student.sets.others"), "bold"), *others])
    return "\n\n".join([*map("\n".join, blocks), terminal.total(results, language)])


def _heading(chosen: ExerciseSet, words: Words, style: Style) -> str:
    title = in_language(chosen.titles, words.language)
    heading = style.paint(visible(title, keep=""), "bold")
    if title.casefold() != chosen.name.casefold():
        heading += style.paint(f" ({visible(chosen.name, keep='')})", "dim")
    if chosen.deadline:
        heading += f", {words('student.sets.due', deadline=chosen.deadline)}"
    return heading


def _late_rule(chosen: ExerciseSet, words: Words) -> Iterator[str]:
    rule = chosen.late
    if not chosen.deadline or rule.percent_per_day == ALL_POINTS:
        return
    if rule.percent_per_day:
        yield words("student.sets.late-rule", percent=rule.percent_per_day)
    if rule.max_days is not None:
        yield words("student.sets.late-limit", days=rule.max_days)
