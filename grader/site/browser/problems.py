"""What to mark in the editor while the pupil types. Nothing runs for that."""

import warnings
from collections.abc import Iterator

from grader.course.model import MAIN, Check, Form, Kind
from grader.course.work.submission import Submission
from grader.feedback.cause import Facts
from grader.feedback.causes import syntax
from grader.feedback.clues.scene import Scene
from grader.feedback.slips import expressions, statements, variables
from grader.judge.failure import Failure, Mismatch
from grader.script.requests import SyntaxProblem
from grader.site.browser.work import PageData, PupilsWork, place_for_page
from grader.words import say

_MOST_SLIPS, _LONGEST = 20, 100_000
# These are slips whatever the program is run on.
_PLAIN_SLIPS = (
    expressions.value_as_condition,
    expressions.two_signs,
    expressions.is_with_literal,
    expressions.function_as_value,
    statements.swapped_signs,
    statements.comparison_for_assignment,
    statements.function_not_called,
    statements.result_thrown_away,
    statements.error_not_raised,
    variables.removed_while_looping,
)
_NO_CHECK = Check("", Form.EXAMPLES, Kind.EXAMPLE, MAIN, 0, {})


def problems(work: PupilsWork) -> list[PageData]:
    """Each file's syntax error. Where there is none, and outside an exam, the slips."""
    submission = work.submission
    facts = work.facts(submission)
    if errors := [_marked(problem, facts) for problem in _syntax_errors(submission)]:
        return errors
    is_long = sum(map(len, submission.sources.values())) > _LONGEST
    return [] if is_long or work.exercise.course.is_exam else list(_slips(facts))[:_MOST_SLIPS]


def _syntax_errors(submission: Submission) -> Iterator[SyntaxProblem]:
    yield from (problem for _, problem in submission.broken_cells())
    for file, source in submission.sources.items():
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(source, file, "exec", dont_inherit=True)
        except SyntaxError as error:
            yield SyntaxProblem.of(error, "" if file == submission.entry else file)
        except (ValueError, RecursionError, MemoryError):
            continue  # It has no line to mark, and Check says what is wrong.


def _marked(problem: SyntaxProblem, facts: Facts) -> PageData:
    cause, found = syntax.diagnose(problem, facts), facts.locate(problem.place)
    before = found.text[: problem.column - 1] if found and problem.column else None
    return {
        **(place_for_page(found) or {"file": facts.file, "line": 1}),
        "column": None if before is None else len(before.encode("utf-16-le", "replace")) // 2,
        "severity": "error",
        "message": say(facts.language, cause.key, **cause.values),
    }


def _slips(facts: Facts) -> Iterator[PageData]:
    scene = Scene(_NO_CHECK, Failure(Mismatch.NOT_STARTED), (), facts)
    found = (rule(node, scene) for rule in _PLAIN_SLIPS for node in scene.code.nodes)
    first = {slip.place: slip for slip in reversed(list(filter(None, found)))}
    for place, slip in first.items():
        if where := place_for_page(facts.locate(place)):
            message = say(facts.language, f"clue.{slip.key}", **slip.values)
            yield {**where, "column": None, "severity": "warning", "message": message}
