"""Picks the plain words for a syntax error."""

import re
import sys

from grader.course.diagnosis import Diagnosis
from grader.feedback.cause import Cause, Facts
from grader.script.requests import SyntaxProblem

_MAX_LINE = 300
_CURLY = "[‘’“”„´]"
# A string, and then a word that runs straight into its closing quote and is followed by another.
_QUOTE_INSIDE = r"""^[^"']*(?:(?:"[^"]*"|'[^']*')[^"']*)*?(["'])(?:(?!\1).)*\1\w[^,+()]*?\1"""
_SAME_QUOTE_IN_FIELD = r"""\bf(["'])(?:(?!\1).)*\{[^{}]*?\1[^{}]*?\1[^{}]*\}"""
_KEYWORD = r"(?:if|elif|else|for|while|def|class|try|except|with|return|lambda|match|case)\b"
_BEFORE_3_12 = (
    ("^f-string.*backslash", "", "newer-f-string"),
    ("^f-string", _SAME_QUOTE_IN_FIELD, "newer-f-string"),
)
# Patterns for Python's message and for the line. The first row in which both fit gives the words.
_PLAIN_WORDS = (
    ("unterminated", _CURLY, "curly-quote"),
    ("", r"^\s*>>>", "prompt"),
    ("", r"^(!|%%?)[a-z]", "magic"),
    ("", r"^\s*else(\s+if\b|\s*\(|\s+\w.*:\s*$)", "else-if"),
    *(_BEFORE_3_12 if sys.version_info < (3, 12) else ()),
    (r"invalid non-printable character U\+(00A0|202F|2007)", "", "no-break-space"),
    (f"invalid character '{_CURLY}'", "", "curly-quote"),
    ("invalid (non-printable )?character", "", "pasted"),
    ("maximum recursion|too (many nested|many levels|complex)", "", "too-deep"),
    ("expected ':'", "", "colon"),
    ("expected an indented block", "", "empty-block"),
    ("tabs", "", "tabs"),
    ("indent", "", "indentation"),
    ("never closed|unmatched|does not match opening", "", "bracket"),
    ("'==' ", "", "equals"),
    ("Missing parentheses", "", "print"),
    ("outside (function|loop)|not properly in loop", "", "outside"),
    ("", _QUOTE_INSIDE, "quotes-inside"),
    ("unterminated", "", "quote"),
    ("forgot a comma", "", "comma"),
    ("invalid syntax", rf"^\s*(?!{_KEYWORD})[^\W\d]\w*( +\w+)+ *=[^=]", "space-in-name"),
    (
        "invalid syntax",
        rf"""^\s*(?!{_KEYWORD})[^:"'\[{{]*[=(][^:"'\[{{]*[\w)] *: *[\w(]""",
        "divide",
    ),
    ("", "", "other"),
)


def diagnose(problem: SyntaxProblem, facts: Facts) -> Cause:
    line = ((problem.place and facts.text_at(problem.place)) or "")[:_MAX_LINE]
    key = next(
        key
        for in_message, in_line, key in _PLAIN_WORDS
        if re.search(in_message, problem.message) and re.search(in_line, line)
    )
    values = {"version": f"{sys.version_info.major}.{sys.version_info.minor}"}
    return Cause(Diagnosis.SYNTAX_ERROR, f"syntax.{key}", values, problem.place, problem)
