"""Clues for a program that does not finish: is it stuck, or only slow?"""

import ast

from grader.feedback.cause import Clue
from grader.feedback.clues.scene import Scene, variable_name
from grader.judge.outline import names_in
from grader.script import wire
from grader.script.steps import Call, Run
from grader.script.texts import CUT
from grader.script.values import parts_of

_LEAST_ROUNDS = 20
_LONG_SCRIPT, _LARGE_NUMBER = 400, 100_000


def stuck(scene: Scene) -> Clue | None:
    """A `while` whose condition stays true, since nothing that it reads changes any more."""
    stopped = scene.seen.stopped
    loop = scene.code.statement_at(stopped and stopped.place)
    if not stopped or not isinstance(loop, ast.While) or not scene.last.is_cut:
        return None
    tests = [row for row in scene.last.rows if row.place == stopped.place]
    tests = [row for row in tests if row.call == tests[-1].call]
    names = _variables(loop.test, scene)
    if len(tests) < _LEAST_ROUNDS or not names:
        return None
    # It may get going at first, so look at the later rounds.
    rounds = scene.last.rows[scene.position(tests[len(tests) // 2]) :]
    if any(name in row.values for row in rounds if not row.starts_call for name in names):
        return None
    known = {name: _last_value(name, scene) for name in names}
    if any(CUT in (text or "") for text in known.values()):
        return None
    shown = (f"{name} = {text}" if text else name for name, text in known.items())
    return Clue("unchanged", stopped.place, {"variables": ", ".join(shown)})


def is_only_slow(scene: Scene) -> bool:
    """It finished the shorter cases, and this one is large or runs no `while`."""
    failure, stopped = scene.failure, scene.seen.stopped
    if not failure.case or failure.case.script == scene.check.cases[0].script or stuck(scene):
        return False
    loop = scene.code.statement_at(stopped and stopped.place)
    is_long = len(wire.write_script(failure.steps)) > _LONG_SCRIPT
    is_large = any(abs(number) >= _LARGE_NUMBER for number in _numbers_given(scene))
    return is_long or is_large or bool(loop and not scene.code.innermost(ast.While, loop))


def _numbers_given(scene: Scene) -> list[int]:
    match scene.failure.steps[-1]:
        case Call(_, arguments):
            return [part for part in parts_of(list(arguments)) if isinstance(part, int)]
        case Run(typed):
            return [int(word) for word in typed.split() if word.isdecimal() and len(word) < 100]
    return []


def _variables(test: ast.expr, scene: Scene) -> list[str]:
    """Those that it reads; empty where the condition calls code that may read anything."""
    calls = [node.func for node in ast.walk(test) if isinstance(node, ast.Call)]
    own = scene.function_names | {"input", "random"}
    if names_in(calls) & own or any(getattr(callee, "attr", None) in own for callee in calls):
        return []
    named = (variable_name(node) for node in ast.walk(test) if node not in calls)
    return list(dict.fromkeys(name for name in named if name and name != "self"))


def _last_value(name: str, scene: Scene) -> str | None:
    rows = [row for row in scene.rows if name in row.values]
    return rows[-1].values[name] if rows else None
