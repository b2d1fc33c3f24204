"""Causes in a main program: it is absent or never started, or it asks or prints out of turn."""

import ast

from grader.course.diagnosis import Diagnosis
from grader.course.model import MAIN
from grader.feedback.cause import About, Cause, Facts
from grader.judge.failure import Failure, Mismatch
from grader.judge.outline import Definition, Function, Outline, names_in, place_of
from grader.script.observations import Observation, Place
from grader.script.steps import Run
from grader.script.texts import trimmed


def put_together_wrongly(expected: Observation, seen: Observation, facts: Facts) -> Cause | None:
    if seen.asked:
        wanted, found = trimmed(expected.turns[0]), trimmed(seen.turns[0])
        prints_first = expected.asked and wanted and found.endswith("\n" + wanted)
        return Cause(Diagnosis.WRONG_OUTPUT, "cause.output.before-prompt") if prints_first else None
    if seen.printed.strip() or any(getattr(figure, "marks", True) for figure in seen.figures):
        return Cause(Diagnosis.WRONG_PROMPT, "cause.prompt.none") if expected.asked else None
    outline = facts.outline
    if cause := never_started(outline):
        return cause
    if "print" in names_in(outline.code_of(MAIN)) and not expected.asked:
        return None
    return Cause(Diagnosis.NO_MAIN_PROGRAM, "cause.main.none")


def never_started(outline: Outline) -> Cause | None:
    for node in outline.main_program():
        if isinstance(node, ast.If) and _is_mistyped_guard(node.test):
            return Cause(Diagnosis.NO_MAIN_PROGRAM, "cause.main.guard", place=place_of(node))
    code = ast.Module(outline.code_of(MAIN), [])
    called = names_in(node.func for node in ast.walk(code) if isinstance(node, ast.Call))
    for name, definition in outline.definitions.items():
        asking = [statement for statement in definition.body if "input" in names_in([statement])]
        if name in called or not (asking or name == MAIN):
            continue
        if asking and (not isinstance(definition, Function) or definition.args.args):
            if _answers_only_after(asking[0], definition):
                continue  # It is the function that asks, and that has its own message.
            return Cause(
                Diagnosis.NO_MAIN_PROGRAM,
                "cause.main.indented",
                {"name": name},
                place_of(asking[0]),
            )
        cause = Cause(Diagnosis.NO_MAIN_PROGRAM, "cause.main.not-called", {"name": name})
        return cause._replace(place=place_of(definition), about=About.WHOLE_FUNCTION)
    return None


def _answers_only_after(question: ast.stmt, definition: Definition) -> bool:
    returns = [node.lineno for node in ast.walk(definition) if isinstance(node, ast.Return)]
    return bool(returns) and min(returns) > question.lineno


def run_on_import(failure: Failure, facts: Facts) -> Cause | None:
    """The main program ran where the file was only imported."""
    seen = failure.observed[-1]
    if not failure.on_import or (seen.raised and not seen.asked):
        return None
    if seen.exit:
        diagnosis = Diagnosis.EXITED
    else:
        diagnosis = Diagnosis.INPUT_EXHAUSTED if seen.asked else Diagnosis.WRONG_OUTPUT
    acts = {"print", "input", "exit", "quit", "sys", *facts.outline.definitions}
    acting = (node for node in facts.outline.main_program() if names_in([node]) & acts)
    return Cause(diagnosis, "cause.on-import", place=place_of(next(acting, None)))


def asks_too_often(failure: Failure, facts: Facts) -> Cause | None:
    if not _runs_out_of_input(failure):
        return None
    raised = failure.observed[-1].raised
    place = raised.place if raised else None
    if _asks_at_the_end(failure):
        key = "cause.input.extra"
    elif not isinstance(failure.steps[-1], Run):
        key = "cause.input.in-function"
    else:
        key = "cause.input.loop" if _is_in_a_while(place, facts) else "cause.input.exhausted"
    return Cause(Diagnosis.INPUT_EXHAUSTED, key, place=place)


def _runs_out_of_input(failure: Failure) -> bool:
    """Reading until the input ends is no fault where the program copes and may do so."""
    seen, expected = failure.observed[-1], (failure.expected or [Observation()])[-1]
    should_stop = bool(expected.asked) and not expected.ran_out_of_input
    should_stop &= any(
        asked.typed is None and (asked.printed or asked.prompt) for asked in seen.asked
    )
    return seen.ran_out_of_input and (should_stop or failure.mismatch is Mismatch.RAISED)


def _is_in_a_while(place: Place | None, facts: Facts) -> bool:
    loops = (node for node in ast.walk(facts.outline.tree) if isinstance(node, ast.While))
    return any(place == place_of(node) for loop in loops for node in ast.walk(loop) if place)


def _asks_at_the_end(failure: Failure) -> bool:
    """Whether all that was expected is on the screen before the question that is too many."""
    wanted = "".join(failure.expected[-1].screen.split()) if failure.expected else ""
    has_answered = bool(failure.expected and failure.expected[-1].out.strip())
    return has_answered and "".join(failure.observed[-1].screen.split()).startswith(wanted)


def _is_mistyped_guard(test: ast.expr) -> bool:
    """As in `__name__ == "main"`, or `"__name__" == "__main__"`."""
    match test:
        case ast.Compare(left, [ast.Eq()], [right]):
            sides = (left, right)
            names = {side.id for side in sides if isinstance(side, ast.Name)}
            texts = {str(side.value) for side in sides if isinstance(side, ast.Constant)}
            is_meant = any(word.strip("_").lower() in ("name", "main") for word in names | texts)
            return is_meant and (names, texts) != ({"__name__"}, {"__main__"})
    return False
