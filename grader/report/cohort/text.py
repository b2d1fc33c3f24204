"""A student's feedback as plain text, and the sentences that their page shares with it."""

from collections.abc import Iterator, Sequence

from grader.course.model import MAIN
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report import terminal
from grader.report.cohort.model import Adjustment, Cohort, Feedback, Lateness, Listing, Mark
from grader.report.style import Style
from grader.words import Words


def feedback_text(feedback: Feedback, cohort: Cohort, words: Words) -> str:
    grade = feedback.grade
    group = [words("own.group", group=grade.group)] if grade.group else []
    name = grade.full_name if grade.student in grade.full_name else grade.student
    parts = ["\n".join([name, *group])]
    for mark in feedback.marks:
        result = mark.result
        if mark.score != mark.automatic:  # As missing work, it then ends without a score.
            result = result._replace(status=Status.MISSING)
        checked = terminal.render(result, cohort.language, Style())
        checked += "\n" * (result is not mark.result)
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
    for listing in (
        listing
        for mark in marks[:1]
        for listing in mark.listings
        if not (listing.file or listing.cell)
    ):
        notes = notes_on(listing, marks)
        for number, line in enumerate(listing.text.rstrip().split("\n"), 1):
            said = (f"{words('own.line', line=number)}: {note}" for note in notes.get(number, ()))
            lines += [line, *(f"# ^^^ {row}" for note in said for row in note.splitlines())]
    return "\n".join(lines) + "\n"


def notes_on(listing: Listing, marks: Sequence[Mark], causes: bool = True) -> dict[int, list[str]]:
    """By line: its faults in a few words, and the instructor's comments."""
    said: list[tuple[CheckResult | Adjustment, str]] = []
    said += [(cause, cause.summary) for mark in marks for cause in mark.result.causes if causes]
    said += [(row, row.comment) for mark in marks for row in mark.adjustments]
    notes: dict[int, list[str]] = {}
    for about, note in said:
        if about.line and listing.holds(about) and note not in notes.setdefault(about.line, []):
            notes[about.line].append(note)
    return dict(sorted(notes.items()))


def about_mark(mark: Mark, cohort: Cohort, words: Words, on_lines: bool = True) -> Iterator[str]:
    """How the automatic score became the one that counts. `on_lines`: with comments on a line."""
    differs = mark.score != mark.automatic
    rows = [row for row in mark.adjustments if on_lines or not row.line]
    if differs and mark.automatic is not None:
        yield words("own.automatic", score=mark.automatic)
    marked = [row for row in rows if row.is_marked]
    if not all(row.doubt for row in marked):
        yield words("own.marking")
    yield from (_marked(row, mark.result, words) for row in marked)
    if mark.late:
        if mark.marked is not None and mark.late.percent:
            yield words("own.marked", score=mark.marked)
        yield _lateness(mark.late, words)
    yield from _adjustments([row for row in rows if not row.is_marked], words)
    if differs and mark.score is not None:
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


def _marked(row: Adjustment, result: Result, words: Words) -> str:
    place = _place_of(row, words)
    said = [place and f"{place}:", row.doubt]
    if row.score is not None:
        most = sum(check.max_score for check in result.checks if row.target in ("", check.target))
        said.append(words("own.points", score=row.score, most=most) + ".")
    if row.extra:
        said.append(words("own.plus" if row.extra > 0 else "own.minus", extra=abs(row.extra)))
    return " ".join(filter(None, (*said, row.comment)))


def _place_of(row: Adjustment, words: Words) -> str:
    if not row.line:
        return words("result.title.main") if row.target == MAIN else row.target
    cell = words("place.whole-cell", cell=row.cell) if row.cell else None
    place = ", ".join(filter(None, (row.file, cell, words("own.line", line=row.line))))
    return place if row.file else place.capitalize()


def why_without_message(check: CheckResult, result: Result, words: Words) -> str:
    """For one that was not tried, or that fails through another function; else empty."""
    cause = next((other for other in result.checks if other.name == check.explained_by), check)
    is_skipped = check.status is Status.SKIPPED
    if cause.target == check.target:
        key = "own.not-tried" if check.explained_by else "check.skipped"
        return words(key) if is_skipped else ""
    name = terminal.target_name(cause.target, result.checks, words.language)
    follows = words("result.follows", target=name)
    return f"{words('check.skipped')}: {follows}" if is_skipped else follows
