"""TESTed's JSON notation, with its older spellings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.course.dodona.checks import checks_of
from grader.course.dodona.errors import UnsupportedError
from grader.course.dodona.literals import hashable
from grader.course.dodona.repository import read_json
from grader.course.dodona.tested import contexts
from grader.course.dodona.tested.contexts import TestCase, only
from grader.course.dodona.tested.values import TYPES, class_name, in_submission, written
from grader.course.model import Check
from grader.script.expectations import Channel, Exceptions, Expectation
from grader.script.steps import Evaluate

_NOTES = ("description", "link_files", "line_comment", "weight", "essential")
_CALLS = ("function", "constructor", "property")
_TEXTS = {"stdout": Channel.OUT, "stderr": Channel.ERR}
_CHANNELS = {**_TEXTS, "result": Channel.VALUE, "exception": Channel.RAISED}


def read_plan(path: Path, evaluation: Path) -> list[Check]:
    root = read_json(path)
    only(root, ("tabs", "namespace", "$schema"))
    checks = []
    for number, tab in enumerate(root["tabs"], 1):
        only(tab, ("name", "hidden", "contexts", "runs"))
        checks += checks_of(number, tab.get("name", ""), _scripts(tab, evaluation))
    return checks


def _scripts(tab: dict[str, Any], evaluation: Path) -> Iterator[list[Expectation]]:
    listed = list(tab.get("contexts", ()))
    for run in tab.get("runs", ()):
        only(run, ("run", "contexts"))
        main = run.get("run") or {}
        if main.get("input", {}).get("main_call"):
            listed.append({"testcases": [main]})
        listed += run.get("contexts", ())
    for context in listed:
        only(context, ("testcases", "before", "after", *_NOTES))
        before, after = (
            _text(context[key]["python"], evaluation) if "python" in context.get(key, {}) else ""
            for key in ("before", "after")
        )
        testcases = [_testcase(fields, evaluation) for fields in context.get("testcases", ())]
        yield contexts.script_of(testcases, before, after)


def _testcase(fields: dict[str, Any], evaluation: Path) -> TestCase:
    only(fields, ("input", "output", "input_files", *_NOTES))
    given, output = fields.get("input", {}), fields.get("output", {})
    if isinstance(given, dict) and given.keys() <= {"stdin", "arguments", "main_call"}:
        stdin = given.get("stdin")
        text = _text(stdin, evaluation) if isinstance(stdin, dict) else ""
        case = contexts.main_call(text, given.get("arguments", ()))
    else:
        case = TestCase(Evaluate(_source(given)))
    case.files = [(file["path"], _text(file, evaluation)) for file in fields.get("input_files", ())]
    only(output, ("result", "exception", "exit_code", "file", *_TEXTS), "channel")
    for name, channel in output.items():
        if channel == "ignored" and name in _TEXTS:
            case.expect_text(_TEXTS[name], "", None)
        elif channel == "ignored" and name == "result":
            case.how = case.how._replace(value=None)
        elif channel == "ignored" and name == "exception":
            case.how = case.how._replace(exceptions=Exceptions.IGNORED)
        elif channel not in ("none", "ignored"):
            _expect(case, name, channel, evaluation)
    return case


def _expect(case: TestCase, name: str, fields: dict[str, Any], evaluation: Path) -> None:
    oracle = fields.get("oracle") or fields.get("evaluator") or {}
    channel = _CHANNELS.get(name, Channel.FILES)
    how = contexts.text_comparison(oracle.get("options", {}))
    if name in _TEXTS:
        case.expect_text(channel, _text(fields, evaluation), how)
    elif name == "result":
        case.expect_value(_value(fields["value"]) if "value" in fields else None)
    elif name == "exception":
        expected = fields.get("exception", {})
        case.expect_exception(expected.get("message"), expected.get("types"))
    elif name == "exit_code":
        case.expect_status(int(fields.get("value", 0)))
    elif "expected_path" in fields:
        text = contexts.file_text(evaluation, fields["expected_path"])
        case.expect_files([(fields["actual_path"], text)], how)
    else:
        files = [(file["path"], _text(file, evaluation)) for file in fields["files"]]
        case.expect_files(files, how)
    case.ask(evaluation, channel, oracle.get("type", "builtin"), oracle, _value)


def _text(fields: dict[str, Any], evaluation: Path) -> str:
    content = fields.get("data", fields.get("content"))
    if isinstance(content, str | int | float) and fields.get("type", "text") == "text":
        return str(content)
    name = content["path"] if isinstance(content, dict) else content or fields["path"]
    return contexts.file_text(evaluation, name)


def _value(fields: dict[str, Any]) -> object:
    kind, data = fields["type"], fields.get("data")
    if kind not in TYPES:
        raise UnsupportedError("type", kind)
    if TYPES[kind] is dict:
        return {hashable(_value(pair["key"])): _value(pair["value"]) for pair in data or ()}
    return TYPES[kind](list(map(_value, data)) if isinstance(data, list) else data)


def _source(node: Any) -> str:
    """A statement or an expression, as Python."""
    if isinstance(node, str):
        return node
    if "literals" in node:
        if "python" not in node["literals"]:
            raise UnsupportedError("no-python")
        return str(node["literals"]["python"])
    if "expression" in node:
        target = node.get("variable") or _source(node["property"])
        return f"{target} = {_source(node['expression'])}"
    if "value" in node:
        return f"{node['name']}={_source(node['value'])}"
    if node["type"] not in _CALLS:
        return written(_value(node))
    name, owner = node["name"], node.get("namespace")
    if node["type"] == "constructor":
        name = class_name(name)
    path = f"{_source(owner)}.{name}" if owner else in_submission(name)
    if node["type"] == "property":
        return path if owner else name.upper()
    return f"{path}({', '.join(map(_source, node.get('arguments', ())))})"
