"""Gives a cause the best clue that there is for it, or none."""

from collections.abc import Callable, Iterator
from itertools import dropwhile

from grader.course.diagnosis import Diagnosis
from grader.feedback.cause import About, Cause, Clue
from grader.feedback.clues import calls, definitions, errors, loops, texts
from grader.feedback.clues.scene import Scene
from grader.feedback.clues.table import table_of
from grader.feedback.ranking import Finding
from grader.feedback.slips.finding import last_slip
from grader.judge.failure import Mismatch
from grader.script.steps import Run, Test
from grader.script.trace import Row

_ClueRule = Callable[[Scene], Clue | None]

_SETTLED = (
    Diagnosis.UNREADABLE_FILE,
    Diagnosis.SYNTAX_ERROR,
    Diagnosis.FORBIDDEN_ACTION,
    Diagnosis.MISSING_CALL,
    Diagnosis.FORBIDDEN_CONSTRUCT,
    Diagnosis.NO_MAIN_PROGRAM,
)
_ABOUT_A_DEFINITION = (
    Diagnosis.NOT_STARTED,
    Diagnosis.MISSING_NAME,
    Diagnosis.WRONG_SIGNATURE,
    Diagnosis.INPLACE_RETURNS_NONE,
    Diagnosis.MISSING_CONSTRUCT,
)


def is_settled(cause: Cause) -> bool:
    """Whether it says all that there is to say, with its line where it has one."""
    return cause.is_final or cause.diagnosis in _SETTLED


def with_clue(finding: Finding, scene: Scene) -> Finding:
    """With its trace too. Its diagnosis stays."""
    cause = _located(finding.cause, scene)
    is_whole = not scene.last.is_cut or texts.first_wrong_row(scene)
    ran = frozenset(row.place for row in _suspects(scene) if is_whole)
    fault = cause.clue.place if cause.clue else None
    return finding._replace(cause=cause, trace=table_of(scene, fault), ran=ran)


def _located(cause: Cause, scene: Scene) -> Cause:
    if twice := definitions.defined_twice(scene):
        return Cause(cause.diagnosis, "cause.name.twice", twice.values, twice.place)
    if empty := definitions.still_empty(scene):
        return Cause(cause.diagnosis, "cause.not-started.function", empty.values, empty.place)
    clue = next(filter(None, _clues(cause, scene)), None)
    if not (clue and clue.at_fault) and cause.about is About.LOOP and loops.is_only_slow(scene):
        return cause._replace(key="cause.timeout.large")
    return cause._replace(clue=clue)


def _clues(cause: Cause, scene: Scene) -> Iterator[Clue | None]:
    """The best first: what is at fault for certain, then a slip, then where the fault showed."""
    yield definitions.unreached_name(scene)
    yield definitions.hidden_function(scene)
    if cause.diagnosis in _ABOUT_A_DEFINITION:
        return
    for rule in (
        errors.swallowed,
        calls.other_than_self,
        definitions.shared_state,
        calls.digits_apart,
        calls.changed_argument,
        texts.wrong_text,
    ):
        if (clue := rule(scene)) and clue.at_fault:
            yield clue
    yield last_slip(scene, _suspects(scene))
    yield calls.wrong_argument(scene)  # After the slips, since one may be why it is wrong.
    yield from (rule(scene) for rule in _pointers(cause, scene))


def _pointers(cause: Cause, scene: Scene) -> tuple[_ClueRule, ...]:
    """The rules for where this kind of failure shows, the best first."""
    failure, step = scene.failure, next(reversed(scene.failure.steps), None)
    if cause.diagnosis is Diagnosis.WRONG_RANDOM_USE:
        return (calls.random_use,)
    if failure.mismatch is Mismatch.ARGUMENTS:
        return (calls.where_changed,)
    if scene.seen.stopped:
        return errors.swallowed, loops.stuck
    if isinstance(step, Test) and cause.diagnosis is Diagnosis.WRONG_VALUE:
        return calls.answer_given, calls.last_called
    if scene.seen.raised:
        return errors.bad_index, errors.origin_of_none, calls.endless_recursion, errors.swallowed
    is_answer = failure.difference and not isinstance(step, Run)
    is_answer = is_answer and failure.mismatch not in (Mismatch.FILE, Mismatch.FIGURE)
    if is_answer and not cause.place and cause.about not in (About.STATE, About.EARLIER_CALLS):
        return errors.swallowed, texts.wrong_text, calls.answer_given
    return errors.swallowed, texts.wrong_text


def _suspects(scene: Scene) -> list[Row]:
    """What ran before the failure showed. A function that passes its checks has done no harm."""
    rows = scene.rows
    if symptom := texts.first_wrong_row(scene):
        # The calls that this line makes come after it in a trace, and ran before it printed.
        later = scene.last.rows[scene.position(symptom) + 1 :]
        too_late = list(dropwhile(lambda row: row.depth > symptom.depth, later))
        rows = rows[: len(rows) - len(too_late)]
    return [row for row in rows if row.function.partition(".")[0] not in scene.right_functions]
