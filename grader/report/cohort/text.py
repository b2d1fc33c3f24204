"""A student's feedback as plain text, and the sentences that their page shares with it."""

from collections.abc import Iterator, Sequence

from grader.judge.verdict import Status
from grader.report import terminal
from grader.report.cohort.model import Adjustment, Cohort, Feedback, Lateness, Mark
from grader.report.style import Style
from grader.words import Words


def feedback_text(feedback: Feedback, cohort: Cohort, words: Words) -> str:
    grade = feedback.grade
    group = [words("own.group", group=grade.group)] if grade.group else []
    parts = ["\n".join([grade.student, *group])]
    for mark in feedback.marks:
        checked = terminal.render(mark.result, cohort.language, Style())
        parts.append("\n".join([checked, *about_mark(mark, cohort, words)]))
    ending = list(about_total(feedback, cohort, words))
    is_plain = len(feedback.marks) == 1 and grade.total == feedback.marks[0].score
    if grade.total is not None and not is_plain:
        ending.append(words("own.total", score=grade.total, most=cohort.max_score))
    parts.append("\n".join([*ending, *scaled_grades(feedback, words)]))
    return "\n\n\n".join(filter(None, parts)) + "\n"


def commented_code(text: str, marks: Sequence[Mark], words: Words) -> str:
    """The feedback as comments, and below it the file of these marks with its faults pointed at."""
    lines = [f"# {line}".rstrip() for line in [*text.split("\n"), words("own.your-code"), ""]]
    causes = [cause for mark in marks for cause in mark.result.causes if not cause.file]
    own = [it.text for mark in marks[:1] for it in mark.listings if not (it.file or it.cell)]
    for number, line in enumerate(own[0].rstrip().split("\n") if own else (), 1):
        lines.append(line)
        summaries = dict.fromkeys(cause.summary for cause in causes if cause.line == number)
        lines += [f"# ^^^ {words('own.line', line=number)}: {said}" for said in summaries]
    return "\n".join(lines) + "\n"


def about_mark(mark: Mark, cohort: Cohort, words: Words) -> Iterator[str]:
    """How the automatic score became the one that counts."""
    differs = mark.score != mark.automatic
    if differs and mark.automatic is not None:
        yield words("own.automatic", score=mark.automatic)
    if mark.late:
        yield _lateness(mark.late, words)
    yield from _adjustments(mark.adjustments, words)
    if differs:
        yield words("own.counts", score=mark.score, most=mark.result.max_score)
    if (weight := cohort.weight(mark.result.exercise)) != 1:
        yield words("own.weight", weight=weight)


def about_total(feedback: Feedback, cohort: Cohort, words: Words) -> Iterator[str]:
    is_checked = all(mark.status is not Status.ERROR for mark in feedback.marks)
    if is_checked and any(row.score is not None or row.extra for row in feedback.adjustments):
        yield words("own.sum", score=cohort.total(feedback.grade.scores))
    yield from _adjustments(feedback.adjustments, words)


def scaled_grades(feedback: Feedback, words: Words) -> Iterator[str]:
    for scaled in feedback.scaled:
        grade = scaled.value
        if scaled.maximum:
            grade = words("own.out-of", value=scaled.value, most=scaled.maximum)
        if isinstance(grade, str):
            key = "own.scaled-exercise" if scaled.exercise else "own.scaled"
            yield words(key, grade=grade.strip(), exercise=scaled.exercise)


def standing(status: Status, score: float | None) -> str:
    """The key of the word for it. Most of the points is no failure."""
    if status is not Status.FAILED:
        return str(status)
    return "partly" if score else "zero"


def _lateness(late: Lateness, words: Words) -> str:
    if late.by is None:
        return words("own.marked-late")
    key = {0.0: "own.late", 100.0: "own.too-late"}.get(late.percent, "own.late-cost")
    return words(key, delay=late.by, percent=late.percent)


def _adjustments(adjustments: Sequence[Adjustment], words: Words) -> Iterator[str]:
    # A score comes first, as in the sum.
    for row in sorted(adjustments, key=lambda row: row.score is None):
        said = []
        if row.deadline:
            said.append(words("own.extension", deadline=row.deadline))
        if row.score is not None:
            said.append(words("own.replaced", score=row.score))
        if row.extra:
            key = "own.added" if row.extra > 0 else "own.taken-off"
            said.append(words(key, extra=abs(row.extra)))
        if row.comment:
            said.append(words("own.comment", comment=row.comment))
        if said:
            yield " ".join(said)
