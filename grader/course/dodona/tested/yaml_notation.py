"""TESTed's YAML notation."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from grader.course.decoding import read_text
from grader.course.dodona.checks import checks_of
from grader.course.dodona.errors import UnsupportedError, invalid
from grader.course.dodona.literals import hashable
from grader.course.dodona.tested import contexts, values
from grader.course.dodona.tested.contexts import TestCase, only
from grader.course.errors import CourseError
from grader.course.model import Check
from grader.script.expectations import Channel, Expectation
from grader.script.steps import Evaluate, Execute
from grader.script.values import ListOrTuple
from grader.words import Phrase

_INHERITED = ("config", "files", "definitions", "description", "hidden")
_INPUTS = ("stdin", "arguments", "expression", "statement", "input_files")
_OUTPUTS = ("return", "stdout", "stderr", "exception", "exit_code", "file", "output_files")
_ORACLE = ("oracle", "file", "name", "arguments", "languages", "functions")


class _Tagged:
    """It goes by its identity, since a key of a mapping may be one with a list in it."""

    def __init__(self, tag: str, data: Any) -> None:
        self.tag, self.data = tag, data


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    pass


def _construct_tagged(loader: yaml.SafeLoader, tag: str, node: Any) -> _Tagged:
    if isinstance(node, yaml.MappingNode):
        return _Tagged(tag, loader.construct_mapping(node, deep=True))
    if isinstance(node, yaml.SequenceNode):
        return _Tagged(tag, loader.construct_sequence(node, deep=True))
    return _Tagged(tag, loader.construct_scalar(node))


_Loader.add_multi_constructor("!", _construct_tagged)


class _Inherited(NamedTuple):
    """What a test case inherits from its context, its tab and the root."""

    evaluation: Path
    namespace: str
    plain_python: bool
    config: dict[str, dict[str, Any]]
    files: tuple[str, ...] = ()

    def within(self, fields: dict[str, Any], *known: str) -> "_Inherited":
        """One level down. `known` are the keys that it may have besides the inherited."""
        only(fields, (*_INHERITED, *known))
        own = fields.get("config") or {}
        only(own, ("stdout", "stderr", "file", "output_files"), "config")
        config = {
            key: {**self.config.get(key, {}), **own.get(key, {})} for key in {*self.config, *own}
        }
        files = (*self.files, *(file["name"] for file in fields.get("files", ())))
        return self._replace(config=config, files=files)


def read_yaml(path: Path, evaluation: Path) -> list[Check]:
    try:
        root = yaml.load(read_text(path), _Loader)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        words = Phrase("dodona.syntax", format="YAML", problem=str(problem))
        raise CourseError(path, mark and mark.line + 1, words) from error
    root = root if isinstance(root, dict) else {"tabs": root or []}
    if (language := root.get("language", "tested")) not in ("tested", "python"):
        raise UnsupportedError("expressions", language)
    top = _Inherited(evaluation, root.get("namespace", "submission"), language == "python", {})
    top = top.within(root, "tabs", "units", "namespace", "language")
    checks = []
    for number, tab in enumerate(root.get("tabs") or root.get("units") or (), 1):
        level = top.within(tab, "tab", "unit", "contexts", "cases", "testcases", "scripts")
        title = _plain(tab.get("tab", tab.get("unit", "")))
        checks += checks_of(number, str(title), _scripts(tab, level))
    return checks


def _scripts(tab: dict[str, Any], level: _Inherited) -> Iterator[list[Expectation]]:
    for fields in tab.get("testcases") or tab.get("scripts") or ():
        yield contexts.script_of([_testcase(fields, level)])
    for context in tab.get("contexts") or tab.get("cases") or ():
        inner = level.within(context, "context", "case", "testcases", "script")
        listed = context.get("testcases") or context.get("script") or ()
        yield contexts.script_of([_testcase(fields, inner) for fields in listed])


def _testcase(fields: dict[str, Any], level: _Inherited) -> TestCase:
    level = level.within(fields, *_INPUTS, *_OUTPUTS)
    case = _input(fields, level)
    case.files = [_named_text(file, level) for file in fields.get("input_files", ())]
    case.files += [
        (name, contexts.file_text(level.evaluation, name))
        for name in level.files
        if (level.evaluation / name).is_file()
        and not (level.evaluation.parent / "workdir" / name).exists()
    ]
    for key, channel in (("stdout", Channel.OUT), ("stderr", Channel.ERR)):
        if fields.get(key) is not None:
            _expect_text(case, channel, fields[key], level.config.get(key, {}), level)
    for key in ("file", "output_files"):
        if fields.get(key) is not None:
            _expect_files(case, fields[key], level.config.get(key, {}), level)
    if isinstance(exception := _plain(fields.get("exception")), dict):
        only(exception, ("message", "types"))
        case.expect_exception(exception.get("message"), exception.get("types"))
    elif exception is not None:
        case.expect_exception(str(exception), None)
    if fields.get("exit_code") is not None:
        case.expect_status(int(fields["exit_code"]))
    if (result := fields.get("return")) is not None:
        if isinstance(result, _Tagged) and result.tag == "oracle":
            only(result.data, ("value", *_ORACLE))
            _ask_oracle(case, Channel.VALUE, result.data, level)
            result = result.data.get("value")
        case.expect_value(_value(result))
    return case


def _input(fields: dict[str, Any], level: _Inherited) -> TestCase:
    code = _plain(fields.get("expression", fields.get("statement")))
    if code is None:
        stdin = _plain(fields.get("stdin", ""))
        text = _content(stdin, level) if isinstance(stdin, dict) else _ended(str(stdin))
        return contexts.main_call(text, list(map(_plain, fields.get("arguments", ()))))
    if "stdin" in fields or "arguments" in fields:
        raise invalid("two-inputs")
    if isinstance(code, dict):
        if "python" not in code:
            raise UnsupportedError("no-python")
        code = code["python"]
    elif not level.plain_python:
        code = values.as_python(str(code), level.namespace)
    counts = "expression" in fields or "return" in fields
    return TestCase((Evaluate if counts else Execute)(code.strip()))


def _expect_text(
    case: TestCase, channel: Channel, stream: Any, options: dict[str, Any], level: _Inherited
) -> None:
    if isinstance(stream := _plain(stream), dict):
        only(stream, ("data", "config", *_ORACLE))
        options = {**options, **stream.get("config", {})}
        _ask_oracle(case, channel, stream, level)
        stream = _plain(stream["data"])
    text = _ended(str(stream)) if options.get("normalizeTrailingNewlines", True) else str(stream)
    case.expect_text(channel, text, contexts.text_comparison(options))


def _expect_files(case: TestCase, stream: Any, options: dict[str, Any], level: _Inherited) -> None:
    if isinstance(stream, dict):
        only(stream, ("content", "location", "data", "config", *_ORACLE))
        options = {**options, **stream.get("config", {})}
        _ask_oracle(case, Channel.FILES, stream, level)
    if isinstance(stream, dict) and "content" in stream:
        files = [(stream["location"], contexts.file_text(level.evaluation, stream["content"]))]
    else:
        listed = stream["data"] if isinstance(stream, dict) else stream
        files = [_named_text(file, level) for file in listed]
    case.expect_files(files, contexts.text_comparison(options))


def _ask_oracle(
    case: TestCase, channel: Channel, fields: dict[str, Any], level: _Inherited
) -> None:
    case.ask(level.evaluation, channel, fields.get("oracle", "builtin"), fields, _value)


def _value(data: Any) -> object:
    if isinstance(data, _Tagged):
        if data.tag == "expression":
            return values.expected_value(data.data)
        if data.tag not in values.TYPES:
            raise UnsupportedError("tag", f"`!{data.tag}`")
        return values.TYPES[data.tag](_value(data.data))
    if isinstance(data, list):
        return ListOrTuple(map(_value, data))
    if isinstance(data, set):
        return {hashable(_value(item)) for item in data}
    if isinstance(data, dict):
        return {hashable(_value(key)): _value(item) for key, item in data.items()}
    return data


def _plain(data: Any) -> Any:
    if isinstance(data, _Tagged):
        raise UnsupportedError("misplaced-tag", data.tag)
    return data


def _named_text(fields: dict[str, Any], level: _Inherited) -> tuple[str, str]:
    return fields["path"], _content(fields, level)


def _content(fields: dict[str, Any], level: _Inherited) -> str:
    only(fields, ("path", "content"))
    content = fields.get("content")
    if isinstance(content, str):
        return _ended(content)
    return contexts.file_text(level.evaluation, content.data if content else fields["path"])


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else text + "\n"
