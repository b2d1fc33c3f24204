"""The `N.in`/`N.out` doctest judge: one script of examples that share their names."""

import ast
import contextlib
import re
import textwrap
from collections.abc import Iterator, Sequence

from grader.course.dodona.errors import UnsupportedError
from grader.course.dodona.literals import read_value
from grader.course.dodona.pythia.examples import Doctested, Tag, read_examples
from grader.course.dodona.pythia.settings import Replacement, Settings, translated
from grader.script.expectations import Channel, Comparison, Expectation, Oracle, Prompts
from grader.script.observations import Observation, Raised
from grader.script.steps import Evaluate, Write
from grader.script.texts import TextComparison, Tolerance, Whitespace
from grader.script.values import Described, ValueComparison

_TEXT = TextComparison(Whitespace.LINE_ENDS)
_BUILT_IN = ("OutputProcessor", "OutputComparator", "TypedContentChecker", "ImageRenderer")
_REPEATS = 200


class Doctest:
    """For a submission in `language`, which is None where the tests stay as they are written."""

    def __init__(self, settings: Settings, language: str | None) -> None:
        settings.only(("used output channel", "independent examples"))
        self._channels = set(settings.values.get("used output channel", "return").upper().split())
        self._language = language
        self._replacements = settings.languages.get(language or "", [])
        self._definitions = settings.definitions
        self._sticky_languages = ""
        self._sticky_processors: list[str] = []

    def script(self, text: str) -> list[Expectation]:
        return [step for example in read_examples(text) for step in self._steps(example)]

    def _steps(self, example: Doctested) -> Iterator[Expectation]:
        selector, written = self._take_tags(example)
        if "NOEXEC" in example.flags or not example.source or not self._selected(selector):
            return
        words: Sequence[Replacement] = [] if selector.strip() == "!" else self._replacements
        example = example._replace(
            source=translated(example.source, words), answer=translated(example.answer, words)
        )
        processors = [_call(translated(text, words)) for text in written]
        files = {
            translated(fields["name"], words): Tag(name, fields, body and translated(body, words))
            for name, fields, body in example.tags
            if name == "FILE"
        }
        for name, tag in files.items():
            if tag.body is not None and tag.fields.get("src") != "memory":
                yield Expectation(Write(name, tag.body))
        step, how, shows = self._expectation(example, processors)
        for call in processors:
            name = ast.unparse(call.func)
            if name == "FileContentChecker":
                shows = shows._replace(files=(_expected_file(call, files),))
            elif name not in _BUILT_IN and not shows.raised:
                how = how._replace(oracles=(*how.oracles, self._oracle(call)))
        yield Expectation(step, how, shows)
        if any(oracle.repeats for oracle in how.oracles):
            yield Expectation(Evaluate(f"[{example.source}\nfor __ in range({_REPEATS})]"))

    def _take_tags(self, example: Doctested) -> tuple[str, list[str]]:
        """The example's choice of languages, and its output processors. Sticky ones last."""
        if "CLEARSTICKY" in example.flags:
            self._sticky_processors = []
        selector = self._sticky_languages
        processors = [] if "NOSTICKY" in example.flags else list(self._sticky_processors)
        for name, fields, body in example.tags:
            if name == "LANGUAGE":
                selector = fields.get("code", "")
                if "sticky" in fields:
                    self._sticky_languages = selector
            elif name == "OUTPUTPROCESSOR":
                processors.append((body or "").strip())
                if "sticky" in fields:
                    self._sticky_processors.append(processors[-1])
            elif name == "DEFINITION" and (code := textwrap.dedent(body or "")):
                if code not in self._definitions:
                    self._definitions += "\n" + code
            elif name != "FILE":
                raise UnsupportedError("tag", f"<{name}>")
        return selector, processors

    def _selected(self, selector: str) -> bool:
        """A selector lists languages, or after a `!` those that it leaves out."""
        codes = selector.strip().removeprefix("!").split()
        listed = (self._language or "notdetected") in codes
        return not codes or listed != selector.strip().startswith("!")

    def _expectation(self, example: Doctested, processors: list[ast.Call]) -> Expectation:
        source, flags, _, answer = example
        if raised := _exception(answer):
            return Expectation(Evaluate(source), shows=Observation(raised=raised))
        if "REPR" in flags:
            shows = Observation(answer.removesuffix("\n"))
            return Expectation(Evaluate(f"repr({source})"), Comparison(ValueComparison()), shows)
        options = {kw.arg: ast.unparse(kw.value) for call in processors for kw in call.keywords}
        # Dodona does not say whether it rounds or measures; this accepts what either would.
        tolerance = Tolerance(0.999 * 10 ** -int(options.get("precision", 2)), relative=1e-12)
        channels = flags & {"STDOUT", "RETURN"} or self._channels
        printed = None
        if "STDOUT" in channels:
            answer, printed = _apart(answer) if "RETURN" in channels else ("", answer)
        value = _value(answer, options.get("expected_type") == "str")
        out = None if printed is None else _TEXT
        how = Comparison(ValueComparison(tolerance), out, files=_TEXT, prompts=Prompts.PRINTED)
        return Expectation(Evaluate(source), how, Observation(value, out=printed or ""))

    def _oracle(self, call: ast.Call) -> Oracle:
        name = ast.unparse(call.func)
        if not re.search(rf"class {re.escape(name)}\b", self._definitions):
            raise UnsupportedError("processor", name)
        if old := re.search(r"def (process_\w+|evaluateStdout)", self._definitions):
            raise UnsupportedError("override", old[1])
        repeats = "executeStatement" in self._definitions
        return Oracle(
            Channel.VALUE, "processor", self._definitions, ast.unparse(call), repeats=repeats
        )


def _call(text: str) -> ast.Call:
    with contextlib.suppress(SyntaxError):
        if isinstance(node := ast.parse(text, mode="eval").body, ast.Call):
            return node
    raise UnsupportedError("processor", text[:60])


def _expected_file(call: ast.Call, files: dict[str, Tag]) -> tuple[str, str]:
    name = str(read_value(ast.unparse(call.args[0])))
    body = files[name].body if name in files else None
    if body is None:
        raise UnsupportedError("file-checker")
    return name, body


def _exception(answer: str) -> Raised | None:
    header, *lines = answer.splitlines() or [""]
    if not header.startswith("Traceback ("):
        return None
    last = "\n".join(line for line in lines if line[:1] not in (" ", "\t") and line != "...")
    kind, _, message = last.partition(":")
    return Raised((kind.strip().rpartition(".")[2],), message.strip())


def _apart(answer: str) -> tuple[str, str]:
    """The value and the printed text. Documented is the value last; in use it comes first."""
    lines = answer.splitlines(keepends=True) or [""]
    if _is_value(lines[0]) and not _is_value(lines[-1]):
        return lines[0], "".join(lines[1:])
    return lines[-1], "".join(lines[:-1])


def _is_value(text: str) -> bool:
    try:
        return not isinstance(read_value(text), Described)
    except ValueError:
        return False


def _value(answer: str, is_text: bool) -> object:
    """What is not written as a value is the text itself."""
    if not answer:
        return None
    with contextlib.suppress(ValueError):
        value = read_value(answer)
        if isinstance(value, str) or not is_text:
            return value
    return answer.removesuffix("\n")
