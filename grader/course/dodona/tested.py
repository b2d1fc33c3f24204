"""What TESTed's two notations share: a test case's channels, and how a context runs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.course.decoding import read_bytes, read_text
from grader.course.dodona.rules import (
    Expectation,
    Oracle,
    Rule,
    TextRule,
    UnsupportedError,
    Whitespace,
)
from grader.course.model import Comparison
from grader.worker import wire

VALUES = Comparison(tolerance=0, relative=1e-9)
_OPTIONS = ("ignoreWhitespace", "caseInsensitive", "tryFloatingPoint", "applyRounding", "roundTo")
_OPTIONS_TOO = ("normalizeTrailingNewlines", "mode", "stripNewlines", "stringsAsText")


@dataclass
class TestCase:
    """Filled in channel by channel. One that is left out must stay empty."""

    step: Sequence[Any]
    files: list[tuple[str, str]] = field(default_factory=list)
    shows: dict[str, object] = field(default_factory=dict)
    rule: Rule = Rule(VALUES, TextRule(), TextRule())  # noqa: RUF009

    def expect(self, channel: str, value: object, **rule: Any) -> None:
        self.shows[channel] = wire.encode(value) if channel == "value" else value
        self.rule = self.rule._replace(**rule)

    def expect_exception(self, message: str | None, types: Mapping[str, str] | None) -> None:
        self.shows["raised"] = [[(types or {}).get("python", "")], message or "", None]

    def ask(self, oracle: Oracle) -> None:
        self.rule = self.rule._replace(oracles=(*self.rule.oracles, oracle))


def main_call(stdin: str, arguments: Sequence[object]) -> TestCase:
    return TestCase(["run", stdin, list(map(str, arguments)), "submission"])


def script_of(
    testcases: Sequence[TestCase], before: str = "", after: str = ""
) -> list[Expectation]:
    """The file is imported whole before the first test case, which gets what that prints."""
    script = [Expectation(["write", *file]) for one in testcases for file in one.files]
    script.append(Expectation(["exec", "__import__('sys').set_int_max_str_digits(0)"]))
    script += [Expectation(["exec", before])] if before else []
    if not testcases:
        raise ValueError("a context has no test case")
    if testcases[0].step[0] != "run":
        script.append(Expectation(["run", "", [], "submission"], Rule(carries=True, imports=True)))
    script += [Expectation(one.step, one.rule, one.shows) for one in testcases]
    return script + ([Expectation(["exec", after])] if after else [])


def text_rule(options: Mapping[str, Any]) -> TextRule:
    only(options, (*_OPTIONS, *_OPTIONS_TOO), "option")
    forgiving = options.get("ignoreWhitespace") or options.get("stripNewlines")
    return TextRule(
        Whitespace.END if forgiving else Whitespace.EXACT,
        case=not options.get("caseInsensitive"),
        by_line=options.get("mode") == "line",
        one_number=bool(options.get("tryFloatingPoint")),
        digits=int(options.get("roundTo", 3)) if options.get("applyRounding") else None,
    )


def oracle_in(
    evaluation: Path, channel: str, style: str, function: Mapping[str, Any], arguments: Any
) -> Oracle:
    path = resource(evaluation, function["file"])
    if path.suffix != ".py":
        raise UnsupportedError(f"a custom check that is not Python ({path.name})")
    return Oracle(channel, style, read_text(path), function.get("name", "evaluate"), arguments)


def resource(evaluation: Path, name: str) -> Path:
    path = evaluation / name
    if not path.resolve().is_relative_to(evaluation.parent.resolve()):
        raise ValueError(f"{name} lies outside the exercise")
    return path


def file_text(evaluation: Path, name: str) -> str:
    """Bytes that are no UTF-8 survive, so that any file can be put in place."""
    data = read_bytes(resource(evaluation, name))
    return (data if b"\0" in data else data.replace(b"\r\n", b"\n")).decode(
        "utf-8", "surrogateescape"
    )


def only(fields: Any, known: Collection[str], what: str = "key") -> None:
    if not isinstance(fields, Mapping):
        raise ValueError(f"expected keys and values, not {fields!r:.60}")
    for key in fields:
        if key not in known:
            raise UnsupportedError(f"the {what} `{key}`")
