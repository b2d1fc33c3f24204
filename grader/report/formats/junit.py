"""`--format junit`: a test case for each check, laid out for GitLab's test report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from grader.course.visible import visible
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.formats.per_check import explanation, label

_TAGS = {Status.FAILED: "failure", Status.ERROR: "error", Status.SKIPPED: "skipped"}
_COUNTERS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render(results: Sequence[Result], language: str) -> str:
    root = Element("testsuites", name="grader")
    for result in results:
        suite = SubElement(root, "testsuite", name=visible(result.exercise or "grader", keep=""))
        suite.extend(_cases(result, suite.attrib["name"], language))
    for element in (root, *root):
        for counter, tag in _COUNTERS.items():
            element.set(counter, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    # In ASCII, so that the file is right whatever encoding the shell redirects it in.
    body = ElementTree.tostring(root, "us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'


def _cases(result: Result, suite: str, language: str) -> Iterator[Element]:
    if not result.checks:
        yield _case(suite, suite, result, Status.ERROR, result.message)
    # Of test cases with one name, GitLab keeps only the first.
    names: Counter[str] = Counter()
    for check in result.checks:
        name = f"{suite}: {label(check, result, language)}"
        names[name] += 1
        if names[name] > 1:
            name += f" ({names[name]})"
        yield _case(suite, name, result, check.status, explanation(check, result, language))


def _case(suite: str, name: str, result: Result, status: Status, text: str) -> Element:
    case = Element("testcase", classname=suite, name=visible(name, keep=""))
    if result.file:
        case.set("file", visible(PurePath(result.file).as_posix(), keep=""))
    if status in _TAGS:
        text = visible(text)
        summary = " ".join(text.partition("\n\n")[0].split())
        SubElement(case, _TAGS[status], message=summary).text = text
    return case
