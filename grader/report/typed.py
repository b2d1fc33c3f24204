"""Marks, in a statement's transcripts, what the user types: it looks like part of the question."""

from grader.course import recording
from grader.course.model import Exercise, Form
from grader.script.observations import Observation
from grader.words import Words


def with_typed_marked(markdown: str, exercise: Exercise, language: str) -> str:
    """Only the recording knows what was typed, so without one nothing is marked."""
    try:
        checks = () if exercise.course.is_imported else recording.read(exercise).checks
    except recording.StaleError:
        return markdown
    lines, words = markdown.split("\n"), Words(language)
    bare = [line.strip() for line in lines]
    # A transcript follows its fence, or the command that starts it.
    starts = [at for at, line in enumerate(bare, 1) if line.startswith(("```", "~~~", "$ "))]
    cases = (case for check in checks if check.form is Form.EXAMPLES for case in check.cases)
    runs = (seen for case in cases for seen in case.shown if seen.asked)
    for seen in sorted(runs, key=lambda seen: -len(seen.screen)):
        typed, rows = _typed_by_row(seen), seen.screen.split("\n")
        screen = [row.strip() for row in rows[: max(typed, default=0) + 1]]
        for start in (at for at in starts if bare[at : at + len(screen)] == screen):
            width = max((len(lines[start + row].rstrip()) for row in typed), default=0)
            for row, text in typed.items():
                note = words("printing.typed" if text else "printing.typed-nothing", text=text)
                lines[start + row] = f"{lines[start + row].rstrip():<{width}}    ← {note}"
                bare[start + row] = "\n"  # No other transcript marks it again.
    return "\n".join(lines)


def _typed_by_row(seen: Observation) -> dict[int, str]:
    found, row = {}, 0
    for printed, prompt, typed in seen.asked:
        row += (printed + prompt).count("\n")
        if typed is not None:
            found[row] = typed.strip()
            row += 1
    return found
