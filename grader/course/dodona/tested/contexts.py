"""What TESTed's two notations share: a test case's channels, and how a context runs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.course.decoding import read_bytes, read_text
from grader.course.dodona.errors import UnsupportedError, invalid
from grader.script.expectations import Channel, Comparison, Exits, Expectation, Oracle
from grader.script.observations import Exit, Observation, Raised
from grader.script.steps import IMPORTED_MODULE, Execute, Run, Step, Write
from grader.script.texts import TextComparison, Tolerance, Whitespace
from grader.script.values import ValueComparison

_TEXT = TextComparison(universal_newlines=True)
_NOTHING_SHOWN = Comparison(ValueComparison(Tolerance(absolute=0)), _TEXT, _TEXT)
_OPTIONS = (
    *("ignoreWhitespace", "caseInsensitive", "tryFloatingPoint", "applyRounding", "roundTo"),
    *("normalizeTrailingNewlines", "mode", "stripNewlines", "stringsAsText"),
)


class TestCase:
    """Filled in channel by channel. One that is left out must stay empty."""

    def __init__(self, step: Step) -> None:
        self.step, self.shows, self.how = step, Observation(), _NOTHING_SHOWN
        self.files: list[tuple[str, str]] = []

    def expect_value(self, value: object) -> None:
        self.shows = self.shows._replace(value=value)

    def expect_text(self, channel: Channel, text: str, how: TextComparison | None) -> None:
        """With None for `how`, the stream is ignored."""
        if channel is Channel.OUT:
            self.shows, self.how = self.shows._replace(out=text), self.how._replace(out=how)
        else:
            self.shows, self.how = self.shows._replace(err=text), self.how._replace(err=how)

    def expect_files(self, files: Sequence[tuple[str, str]], how: TextComparison) -> None:
        self.shows, self.how = self.shows._replace(files=tuple(files)), self.how._replace(files=how)

    def expect_exception(self, message: str | None, types: Mapping[str, str] | None) -> None:
        raised = Raised(((types or {}).get("python", ""),), message or "")
        self.shows = self.shows._replace(raised=raised)

    def expect_status(self, status: int) -> None:
        self.shows = self.shows._replace(exit=Exit(status))
        self.how = self.how._replace(exits=Exits.STATUS)

    def ask(
        self,
        evaluation: Path,
        channel: Channel,
        kind: str,
        fields: Any,
        read: Callable[[Any], object],
    ) -> None:
        """Lets the oracle that `fields` describe judge the channel. `read` makes its arguments."""
        functions = fields.get("functions") or fields.get("evaluators") or {}
        if kind == "builtin":
            return
        if kind in ("custom_check", "programmed"):
            style, function = "custom", fields.get("function", fields)
            arguments = list(map(read, fields.get("arguments", ())))
        elif kind in ("specific_check", "specific") and "python" in functions:
            style, function = "specific", functions["python"]
            arguments = fields.get("arguments", {}).get("python", [])
        else:
            raise UnsupportedError("oracle", kind)
        path = _resource(evaluation, function["file"])
        if path.suffix != ".py":
            raise UnsupportedError("foreign-check", path.name)
        name = function.get("name", "evaluate")
        oracle = Oracle(channel, style, read_text(path), name, arguments)
        self.how = self.how._replace(oracles=(*self.how.oracles, oracle))


def main_call(stdin: str, arguments: Sequence[object]) -> TestCase:
    return TestCase(Run(stdin, tuple(map(str, arguments)), IMPORTED_MODULE))


def script_of(
    testcases: Sequence[TestCase], before: str = "", after: str = ""
) -> list[Expectation]:
    """The file is imported whole before the first test case, which gets what that prints."""
    script = [Expectation(Write(*file)) for case in testcases for file in case.files]
    script.append(Expectation(Execute("__import__('sys').set_int_max_str_digits(0)")))
    script += [Expectation(Execute(before))] if before else []
    if not testcases:
        raise invalid("no-case")
    if not isinstance(testcases[0].step, Run):
        importing = Comparison(carries=True, imports=True)
        script.append(Expectation(Run("", (), IMPORTED_MODULE), importing))
    script += [Expectation(case.step, case.how, case.shows) for case in testcases]
    return script + ([Expectation(Execute(after))] if after else [])


def text_comparison(options: Mapping[str, Any]) -> TextComparison:
    only(options, _OPTIONS, "option")
    forgiving = options.get("ignoreWhitespace") or options.get("stripNewlines")
    return _TEXT._replace(
        whitespace=Whitespace.END if forgiving else Whitespace.EXACT,
        case=not options.get("caseInsensitive"),
        by_line=options.get("mode") == "line",
        one_number=bool(options.get("tryFloatingPoint")),
        digits=int(options.get("roundTo", 3)) if options.get("applyRounding") else None,
    )


def _resource(evaluation: Path, name: str) -> Path:
    path = evaluation / name
    if not path.resolve().is_relative_to(evaluation.parent.resolve()):
        raise invalid("outside", name)
    return path


def file_text(evaluation: Path, name: str) -> str:
    """Bytes that are no UTF-8 survive, so that any file can be put in place."""
    data = read_bytes(_resource(evaluation, name))
    content = data if b"\0" in data else data.replace(b"\r\n", b"\n")
    return content.decode("utf-8", "surrogateescape")


def only(fields: Any, known: Collection[str], what: str = "key") -> None:
    """Raises UnsupportedError for a key that is not known."""
    if not isinstance(fields, Mapping):
        raise invalid("no-mapping", repr(fields)[:60])
    for key in fields:
        if key not in known:
            raise UnsupportedError(what, key)
