"""Calls the checks that Dodona teachers write. The judge sends this file to a worker as a program.

Each public function is a style of check. It gives back whether the answer is accepted, words for
the student, and how the check would show the expected answer.
"""

import builtins
import html
import os
import re
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from grader.script.values import Described


class _Message:
    def __init__(self, description: str, format: str = "text", permission: Any = None) -> None:
        self.description, self.format, self.permission = description, format, permission


class _Evaluation:
    def __init__(
        self,
        result: Any,
        readable_expected: Any = None,
        readable_actual: Any = None,
        messages: Any = (),
        dsl_expected: Any = None,
        dsl_actual: Any = None,
    ) -> None:
        self.result, self.messages = result, list(messages or ())
        self.readable_expected, self.readable_actual = readable_expected, readable_actual
        self.dsl_expected, self.dsl_actual = dsl_expected, dsl_actual


class _Processor:
    """The part of the doctest judge's `OutputProcessor` that exercises use."""

    parameters: dict[str, Any] = {}  # noqa: RUF012

    def __init__(self, *_: object, **parameters: Any) -> None:
        self.parameters = parameters

    def decide(self, expected: Any, actual: Any, more: list[Any]) -> list[object]:
        self._expected, self._actual, self._more = expected, actual, iter(more)
        self._messages: list[str] = []
        self._accepted = False
        self.evaluateReturn()
        return [self._accepted, "\n".join(self._messages), ""]

    def evaluateReturn(self) -> None:
        both_tuples = isinstance(self._expected, tuple) and isinstance(self._actual, tuple)
        same_type = both_tuples or type(self._expected) is type(self._actual)
        self._accepted = same_type and bool(self.checkReturnValue(self._expected, self._actual))

    def checkReturnValue(self, expected: Any, generated: Any, **_: object) -> Any:
        return expected == generated

    def getParameter(self, name: str, default: Any = None) -> Any:
        return self.parameters.get(name, default)

    def addMessage(self, message: object, *_: object, **__: object) -> None:
        self._messages.append(str(message))

    def setExpectedOutput(self, channel: str = "return", output: Any = None, **_: object) -> None:
        self._expected = output if channel == "return" else self._expected

    def setGeneratedOutput(self, *_: object, **__: object) -> None:
        """On Dodona this changes only what is shown."""

    setOutput = setGeneratedOutput

    def executeStatement(self, *_: object, **__: object) -> Any:
        for value in self._more:
            return value
        raise NotImplementedError("executeStatement (> 200 ×)")

    def __getattr__(self, name: str) -> Any:
        raise NotImplementedError(name)


def custom(source: str, name: str, extra: list[Any], expected: Any, actual: Any, _: Any) -> Any:
    home = Path(os.environ["HOME"])
    verdicts = []
    # Dodona passes the language of the student's screen, so an answer in either is right.
    for language in ("nl", "en") if "natural_language" in source else ("nl",):
        context = SimpleNamespace(
            expected=_plain(expected),
            actual=_plain(actual),
            execution_directory=home / "workdir",
            evaluation_directory=home / "resources",
            submission_path=home / "submission" / "source",
            programming_language="python",
            natural_language=language,
        )
        verdicts.append(_verdict(_defined(source)[name](context, *map(_plain, extra))))
    return max(verdicts, key=lambda verdict: verdict[0] is True)


def specific(source: str, name: str, extra: list[str], expected: Any, actual: Any, _: Any) -> Any:
    if expected == "exception" and isinstance(actual, list):
        kinds, message = actual
        base = next(getattr(builtins, kind) for kind in kinds if hasattr(builtins, kind))
        actual = (base if base.__name__ == kinds[0] else type(kinds[0], (base,), {}))(message)
    return _verdict(_defined(source)[name](actual, *map(eval, extra)))


def lines(source: str, name: str, _: Any, expected: str, actual: str, __: Any) -> Any:
    texts = (text.rstrip("\n") + "\n" if text.strip() else "" for text in (expected, actual))
    sides = [text.splitlines(keepends=True) for text in texts]
    return [bool(_defined(source)[name](*sides)), "", ""]


def processor(source: str, call: str, _: Any, expected: Any, actual: Any, more: Any) -> Any:
    bases = dict.fromkeys(("OutputProcessor", "TypedContentChecker"), _Processor)
    return eval(call, _defined(source, **bases)).decide(expected, actual, more or [])


def _defined(source: str, **names: object) -> dict[str, Any]:
    module = sys.modules["evaluation_utils"] = ModuleType("evaluation_utils")
    vars(module).update(
        EvaluationResult=_Evaluation, Message=_Message, ConvertedOracleContext=SimpleNamespace
    )
    os.chdir(os.path.join(os.environ["HOME"], "judge"))
    sys.path.append(os.path.join(os.environ["HOME"], "resources"))
    check = sys.modules["custom_check"] = ModuleType("custom_check")
    vars(check).update(names)
    exec(compile(source, "<check>", "exec", dont_inherit=True), vars(check))
    return vars(check)


def _plain(value: Any) -> Any:
    """As TESTed hands a value over: an object as its text."""
    if isinstance(value, list | tuple):
        return (tuple if isinstance(value, tuple) else list)(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    value = value.text if isinstance(value, Described) else value
    # TESTed writes them into the call as literals, and some checks compare those with `is`.
    return sys.intern(value) if isinstance(value, str) else value


def _verdict(result: Any) -> list[object]:
    shown = [
        note for note in result.messages if getattr(note, "permission", None) in (None, "student")
    ]
    words = "\n".join(map(_words, shown))
    readable = result.readable_expected or result.dsl_expected
    return [result.result == 1 or result.result == "correct", words, str(readable or "")]


def _words(message: Any) -> str:
    text = str(getattr(message, "description", message))
    if getattr(message, "format", "text") != "html":
        return text
    return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<(br|/p|/li)\b[^>]*>", "\n", text)))
