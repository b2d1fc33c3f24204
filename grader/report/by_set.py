"""A student's exercises under the sets that they belong to."""

from collections.abc import Iterator, Sequence

from grader.course.model import in_language
from grader.course.sets import ALL_POINTS, ExerciseSet
from grader.course.visible import visible
from grader.feedback.result import Result
from grader.report import terminal
from grader.report.style import Style
from grader.report.words import Words

Members = tuple[ExerciseSet, dict[str, float]]
"""A set, with the weight of each of its exercises by name."""


def overview(
    results: Sequence[Result], sets: Sequence[Members], language: str, style: Style
) -> str:
    words = Words(language)
    *rows, _, total = terminal.overview(results, language, style).split("\n")
    row_of = {result.exercise: row for result, row in zip(results, rows, strict=True)}
    blocks = []
    for one, weights in sets:
        title = in_language(one.titles, language)
        heading = style.paint(visible(title, keep=""), "bold")
        if title.casefold() != one.name.casefold():
            heading += style.paint(f" ({visible(one.name, keep='')})", "dim")
        if one.deadline:
            heading += f", {words('sets.due', deadline=one.deadline)}"
        lines = [
            row_of[name] + (f" ({words('report.weight', weight=by)})" if by != 1 else "")
            for name, by in weights.items()
        ]
        notes = [style.paint(note, "dim")] if (note := " ".join(_late_rule(one, words))) else []
        blocks.append([heading, *notes, *lines])
    placed = {name for _, weights in sets for name in weights}
    if others := [row for name, row in row_of.items() if name not in placed]:
        blocks.append([style.paint(words("sets.others"), "bold"), *others])
    return "\n\n".join([*map("\n".join, blocks), total])


def _late_rule(chosen: ExerciseSet, words: Words) -> Iterator[str]:
    rule = chosen.late
    if not chosen.deadline or rule.percent_per_day == ALL_POINTS:
        return
    if rule.percent_per_day:
        yield words("sets.late-rule", percent=rule.percent_per_day)
    if rule.max_days is not None:
        yield words("sets.late-limit", days=rule.max_days)
