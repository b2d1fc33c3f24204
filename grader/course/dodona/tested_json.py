"""TESTed's JSON notation, with its older spellings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.course.dodona import tested
from grader.course.dodona.literals import hashable
from grader.course.dodona.repository import read_json
from grader.course.dodona.rules import Expectation, UnsupportedError, checks_of
from grader.course.dodona.tested import TestCase, only
from grader.course.dodona.tested_values import TYPES, class_name, in_submission, written
from grader.course.model import Check

_NOTES = ("description", "link_files", "line_comment", "weight", "essential")
_CALLS = ("function", "constructor", "property")
_TEXTS = {"stdout": "out", "stderr": "err"}


def read_plan(path: Path, evaluation: Path) -> list[Check]:
    root = read_json(path)
    only(root, ("tabs", "namespace", "$schema"))
    checks = []
    for number, tab in enumerate(root["tabs"], 1):
        only(tab, ("name", "hidden", "contexts", "runs"))
        checks += checks_of(number, tab.get("name", ""), _scripts(tab, evaluation))
    return checks


def _scripts(tab: dict[str, Any], evaluation: Path) -> Iterator[list[Expectation]]:
    contexts = list(tab.get("contexts", ()))
    for run in tab.get("runs", ()):
        only(run, ("run", "contexts"))
        main = run.get("run") or {}
        if main.get("input", {}).get("main_call"):
            contexts.append({"testcases": [main]})
        contexts += run.get("contexts", ())
    for context in contexts:
        only(context, ("testcases", "before", "after", *_NOTES))
        before, after = (
            _text(context[key]["python"], evaluation) if "python" in context.get(key, {}) else ""
            for key in ("before", "after")
        )
        testcases = [_testcase(fields, evaluation) for fields in context.get("testcases", ())]
        yield tested.script_of(testcases, before, after)


def _testcase(fields: dict[str, Any], evaluation: Path) -> TestCase:
    only(fields, ("input", "output", "input_files", *_NOTES))
    given, output = fields.get("input", {}), fields.get("output", {})
    if isinstance(given, dict) and given.keys() <= {"stdin", "arguments", "main_call"}:
        stdin = given.get("stdin")
        text = _text(stdin, evaluation) if isinstance(stdin, dict) else ""
        case = tested.main_call(text, given.get("arguments", ()))
    else:
        case = TestCase(["eval", _source(given)])
    case.files = [(one["path"], _text(one, evaluation)) for one in fields.get("input_files", ())]
    only(output, ("result", "exception", "exit_code", "file", *_TEXTS), "channel")
    for name, channel in output.items():
        if channel == "ignored" and name in ("result", *_TEXTS):
            case.rule = case.rule._replace(**{_TEXTS.get(name, "value"): None})  # type: ignore[arg-type]
        elif channel == "ignored" and name == "exception":
            case.rule = case.rule._replace(exception=False)
        elif channel not in ("none", "ignored"):
            _expect(case, name, channel, evaluation)
    return case


def _expect(case: TestCase, name: str, fields: dict[str, Any], evaluation: Path) -> None:
    oracle = fields.get("oracle") or fields.get("evaluator") or {}
    channel = {**_TEXTS, "result": "value", "exception": "raised"}.get(name, name)
    rule = tested.text_rule(oracle.get("options", {}))
    if name in _TEXTS:
        case.expect(channel, _text(fields, evaluation), **{channel: rule})
    elif name == "result":
        case.expect("value", _value(fields["value"]) if "value" in fields else None)
    elif name == "exception":
        expected = fields.get("exception", {})
        case.expect_exception(expected.get("message"), expected.get("types"))
    elif name == "exit_code":
        case.rule = case.rule._replace(exit_code=int(fields.get("value", 0)))
    elif "expected_path" in fields:
        text = tested.file_text(evaluation, fields["expected_path"])
        case.expect("files", [(fields["actual_path"], text)], file=rule)
    else:
        files = [(one["path"], _text(one, evaluation)) for one in fields["files"]]
        case.expect("files", files, file=rule)
    kind = oracle.get("type", "builtin")
    functions = oracle.get("functions") or oracle.get("evaluators") or {}
    if kind in ("programmed", "custom_check"):
        arguments = list(map(_value, oracle.get("arguments", ())))
        case.ask(tested.oracle_in(evaluation, channel, "custom", oracle["function"], arguments))
    elif kind == "specific" and "python" in functions:
        arguments = oracle.get("arguments", {}).get("python", [])
        case.ask(tested.oracle_in(evaluation, channel, "specific", functions["python"], arguments))
    elif kind != "builtin":
        raise UnsupportedError(f"the oracle `{kind}`")


def _text(fields: dict[str, Any], evaluation: Path) -> str:
    content = fields.get("data", fields.get("content"))
    if isinstance(content, str | int | float) and fields.get("type", "text") == "text":
        return str(content)
    name = content["path"] if isinstance(content, dict) else content or fields["path"]
    return tested.file_text(evaluation, name)


def _value(fields: dict[str, Any]) -> object:
    kind, data = fields["type"], fields.get("data")
    if kind not in TYPES:
        raise UnsupportedError(f"the type `{kind}`")
    if TYPES[kind] is dict:
        return {hashable(_value(one["key"])): _value(one["value"]) for one in data or ()}
    return TYPES[kind](list(map(_value, data)) if isinstance(data, list) else data)


def _source(node: Any) -> str:
    if isinstance(node, str):
        return node
    if "literals" in node:
        if "python" not in node["literals"]:
            raise UnsupportedError("a statement with no Python form")
        return str(node["literals"]["python"])
    if "expression" in node:
        return (
            f"{node.get('variable') or _source(node['property'])} = {_source(node['expression'])}"
        )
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
