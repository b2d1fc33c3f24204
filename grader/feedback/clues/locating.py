"""Gives a cause the best clue that there is for it, or none."""

from collections.abc import Callable, Iterable, Sequence

from grader.course.diagnosis import Diagnosis
from grader.feedback.cause import Cause, Clue
from grader.feedback.clues import calls, definitions, errors, loops, texts
from grader.feedback.clues.lints import is_worth_linting, slips_among
from grader.feedback.clues.scene import Scene
from grader.feedback.clues.slips import slips_in
from grader.feedback.clues.table import table_of
from grader.feedback.ranking import Finding
from grader.judge.failure import Mismatch
from grader.script.observations import Place
from grader.script.steps import Run
from grader.script.trace import Row
from grader.search.linting import Lint

# These say all that there is to say, with their line where they have one.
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
_ABOUT_A_NAME = ("NameError", "AttributeError", "ImportError")
_EXPLAIN_A_NAME = ("hides-built-in", "not-in-self", "compares", "other-name", "none-assigned")


def is_worth_tracing(finding: Finding) -> bool:
    return finding.is_shown and finding.cause.diagnosis not in _SETTLED


def with_clue(finding: Finding, scene: Scene, lints: Callable[[], Sequence[Lint]]) -> Finding:
    """Its diagnosis stays. `lints` is called only where a slip could be the cause."""
    cause = _located(finding.cause, scene, lints)
    is_whole = not scene.last.is_cut or texts.first_wrong_row(scene)
    ran = frozenset(row.place for row in _suspects(scene) if is_whole)
    fault = cause.clue.place if cause.clue else None
    return finding._replace(cause=cause, trace=table_of(scene, fault), ran=ran)


def _located(cause: Cause, scene: Scene, lints: Callable[[], Sequence[Lint]]) -> Cause:
    if cause.key == "name.other-exercise":
        return cause
    if twice := definitions.defined_twice(scene):
        return cause._replace(key="name.twice", values=twice.values, place=twice.place)
    if empty := definitions.still_empty(scene):
        return cause._replace(key="not-started.function", values=empty.values, place=empty.place)
    clue = definitions.unreached_name(scene)
    if not clue and cause.diagnosis not in _ABOUT_A_DEFINITION:
        # A slip may be why an argument is wrong, so it goes before that.
        clue = (
            _from_the_run(scene)
            or _slip(scene, lints() if is_worth_linting(scene) else ())
            or calls.wrong_argument(scene)
            or _pointer(cause, scene)
        )
    if not (clue and clue.at_fault) and cause.key == "timeout" and loops.is_only_slow(scene):
        return cause._replace(key="timeout.large")
    return cause._replace(clue=clue)


def _from_the_run(scene: Scene) -> Clue | None:
    """What is certain to be at fault."""
    rules = (
        errors.swallowed,
        calls.other_than_self,
        definitions.shared_state,
        calls.digits_apart,
        calls.changed_argument,
        texts.wrong_text,
    )
    found = (rule(scene) for rule in rules)
    return next((clue for clue in found if clue and clue.at_fault), None)


def _suspects(scene: Scene) -> list[Row]:
    """What ran before the failure showed. A function that passes its checks has done no harm."""
    symptom = texts.first_wrong_row(scene)
    rows = scene.rows[: len(scene.rows) - len(scene.last.rows)]
    rows += scene.last.rows[: scene.position(symptom) + 1] if symptom else scene.last.rows
    return [row for row in rows if row.function.partition(".")[0] not in scene.right_functions]


def _slip(scene: Scene, lints: Iterable[Lint]) -> Clue | None:
    """Of those that bear on this failure, the one that ran last before it."""
    ran: dict[Place | None, int] = {row.place: at for at, row in enumerate(_suspects(scene))}
    found = (*slips_in(scene), *slips_among(lints, scene))
    # A built-in is missed wherever it is called, also in a function that is right.
    reached = (
        one for one in found if (one.needs or one.place) in ran or one.key == "hides-built-in"
    )
    bearing = [one for one in reached if _can_cause(one, scene)]
    return max(bearing, key=lambda one: ran.get(one.needs or one.place, 0), default=None)


def _can_cause(slip: Clue, scene: Scene) -> bool:
    raised = scene.seen.raised
    if scene.failure.mismatch is Mismatch.PROMPT:
        return slip.key in ("missing-f", "value-as-condition", "compares", "one-round")
    if raised and set(raised.kinds) & set(_ABOUT_A_NAME):
        names_method = slip.key == "not-called" and "function" in raised.message
        return slip.key in _EXPLAIN_A_NAME or names_method
    return True


def _pointer(cause: Cause, scene: Scene) -> Clue | None:
    """Where the fault showed, which need not be where it is."""
    if cause.diagnosis is Diagnosis.WRONG_RANDOM_USE:
        return calls.random_use(scene, seeds=cause.key == "random.reseeded")
    if cause.key.startswith("arguments."):
        return calls.where_changed(scene)
    if scene.seen.stopped:
        return errors.swallowed(scene) or loops.stuck(scene)
    if cause.key.startswith("test") or (cause.key == "raised.not" and scene.seen.in_test):
        return calls.answer_given(scene) or calls.last_called(scene)
    if scene.seen.raised:
        rules = (errors.bad_index, errors.origin_of_none, calls.endless_recursion, errors.swallowed)
        return next(filter(None, (rule(scene) for rule in rules)), None)
    if found := errors.swallowed(scene) or texts.wrong_text(scene):
        return found
    is_answer = scene.failure.difference and not isinstance(scene.failure.steps[-1], Run)
    is_answer = is_answer and scene.failure.mismatch not in (Mismatch.FILE, Mismatch.FIGURE)
    if is_answer and not cause.place and cause.key not in ("value.state", "value.remembers"):
        return calls.answer_given(scene)
    return None
