"""Causes in how a main program is put together: absent, never started, or with leftovers."""

import ast
import re

from grader.course.diagnosis import Diagnosis
from grader.course.model import MAIN
from grader.feedback.cause import Cause, Facts
from grader.judge.outline import Definition, Function, Outline, names_in, place_of
from grader.script.observations import Observation
from grader.script.texts import trimmed


def diagnose(expected: Observation, seen: Observation, facts: Facts) -> Cause | None:
    if seen.asked:
        wanted, found = trimmed(expected.turns[0]), trimmed(seen.turns[0])
        prints_first = expected.asked and wanted and found.endswith("\n" + wanted)
        return Cause(Diagnosis.WRONG_OUTPUT, "output.before-prompt") if prints_first else None
    if seen.printed.strip():
        return Cause(Diagnosis.WRONG_PROMPT, "prompt.none") if expected.asked else None
    outline = facts.outline
    if cause := _never_started(outline):
        return cause
    if "print" in names_in(outline.code_of(MAIN)) and not expected.asked:
        return None
    return Cause(Diagnosis.NO_MAIN_PROGRAM, "main.none")


def _never_started(outline: Outline) -> Cause | None:
    for node in outline.main_program():
        test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
        if re.search(r"name|main", test, re.IGNORECASE) and "__name__ == '__main__'" not in test:
            return Cause(Diagnosis.NO_MAIN_PROGRAM, "main.guard", place=place_of(node))
    code = ast.Module(outline.code_of(MAIN), [])
    called = names_in(node.func for node in ast.walk(code) if isinstance(node, ast.Call))
    for name, definition in outline.definitions.items():
        asking = [one for one in definition.body if "input" in names_in([one])]
        if name in called or not (asking or name == MAIN):
            continue
        if asking and (not isinstance(definition, Function) or definition.args.args):
            if _answers_only_after(asking[0], definition):
                continue  # It is the function that asks, and that has its own message.
            return Cause(
                Diagnosis.NO_MAIN_PROGRAM, "main.indented", {"name": name}, place_of(asking[0])
            )
        place = place_of(definition)
        return Cause(Diagnosis.NO_MAIN_PROGRAM, "main.not-called", {"name": name}, place)
    return None


def _answers_only_after(question: ast.stmt, definition: Definition) -> bool:
    returns = [one.lineno for one in ast.walk(definition) if isinstance(one, ast.Return)]
    return bool(returns) and min(returns) > question.lineno
