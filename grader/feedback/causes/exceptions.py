"""Picks the plain words for an exception that a student's code raised."""

import ast
import builtins
import re
import sys

from grader.course.diagnosis import Diagnosis
from grader.feedback.cause import Cause, Facts, look_alike
from grader.feedback.causes.names import variables_in
from grader.judge.outline import place_of
from grader.script.observations import Observation, Place
from grader.script.steps import module_name

# The first row that fits the exception's class and message gives the catalogue key.
_PLAIN_WORDS = (
    ("UnboundLocalError", "", "unbound"),
    ("NameError", "", "name"),
    ("TypeError", "NoneType", "none"),
    ("AttributeError", "NoneType", "none"),
    ("TypeError", "is not callable", "not-callable"),
    ("TypeError", "positional argument", "arguments"),
    ("TypeError", "'str'|concatenate str", "text"),
    ("TypeError", "", "type"),
    ("AttributeError", "", "attribute"),
    ("IndexError", "", "index"),
    ("KeyError", "", "key"),
    ("ZeroDivisionError", "", "zero"),
    ("ValueError", r"for int.*'-?\d+\.\d+'$", "not-whole"),
    ("ValueError", "invalid literal|could not convert", "not-a-number"),
    ("ValueError", "to unpack", "unpack"),
    ("ValueError", "", "value"),
    ("RecursionError", "", "recursion"),
    ("RuntimeError", "changed size", "changed-size"),
    ("ImportError", "", "import"),
    ("FileNotFoundError", "", "file"),
    ("AssertionError", "", "assert"),
)


def diagnose(expected: Observation, seen: Observation, whole_program: bool, facts: Facts) -> Cause:
    assert seen.raised
    kinds, message, place = seen.raised
    raises = (node for node in ast.walk(facts.outline.tree) if isinstance(node, ast.Raise))
    values = {"kind": kinds[0]}
    if expected.raised and place:
        kind = "message" if expected.raised.kind in ("", *kinds) else "other"
        return Cause(Diagnosis.EXCEPTION, f"cause.raised.{kind}", values, place)
    if place in map(place_of, raises):
        key = "own"
    elif kinds[0] == "NameError" and (found := re.search(r"'(\w+)'", message)):
        key, details = _why_undefined(found[1], place, whole_program, facts)
        values |= {"name": found[1], **details}
    else:
        rows = (row for row in _PLAIN_WORDS if row[0] in kinds and re.search(row[1], message))
        *_, key = next(rows, ("other",))
        key = "text-and-number" if key == "text" and seen.asked else key
    return Cause(Diagnosis.EXCEPTION, f"exception.{key}", values, place)


def _why_undefined(
    name: str, place: Place | None, whole_program: bool, facts: Facts
) -> tuple[str, dict[str, str]]:
    """The key for a NameError, and what else its words need."""
    if name in variables_in(facts.outline.main_program()) and not whole_program:
        return "name-main", {}
    if name in sys.stdlib_module_names:
        return "name-module", {}
    if name in facts.outline.definitions:
        home = place_of(facts.outline.definitions[name])
        if home and place and home.file and home.file != place.file:
            return "name-in-module", {"module": module_name(home.file)}
        return "name-later", {}
    known = {*dir(builtins), *facts.outline.definitions, *variables_in([facts.outline.tree])}
    if other := look_alike(name, known):
        return "name-misspelled", {"other": other}
    return "name", {}
