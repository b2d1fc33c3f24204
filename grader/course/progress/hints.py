"""An exercise's hints, and how many a student has seen: `.grader/hints.json` in the course."""

import re
import textwrap

from grader.course.locate import read_statement
from grader.course.model import Exercise, Suite, in_language
from grader.course.progress import memory

# A web page shows it folded up. It serves an exercise that has no `checks.py`.
_FOLDED = re.compile(
    r"^[ \t]*<details[^>]*>\s*<summary>(?:<\w+>|[^\w<])*(?:hint|tip)s?\b.*?</summary>"
    r"(.*?)</details>",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)


def known(exercise: Exercise, suite: Suite, language: str) -> list[str]:
    """Those of `checks.py`, and then those that are folded up in the statement."""
    declared = [in_language(hint, language) for hint in suite.hints]
    if exercise.course.is_imported:
        return declared
    folded = _FOLDED.findall(read_statement(exercise, language))
    return declared + [_unwrapped(textwrap.dedent(hint).strip()) for hint in folded]


def left_out_of(statement: str) -> str:
    """For a terminal, which cannot fold them up."""
    return _FOLDED.sub("", statement)


def _unwrapped(markdown: str) -> str:
    return markdown if "```" in markdown else re.sub(r"(?<=\S)\n(?=[^\s*-])", " ", markdown)


def one_more(exercise: Exercise, count: int) -> int:
    """How many of the `count` hints to show now. Where nothing can be stored, all of them."""
    if exercise.course.is_imported and exercise.reference.exists():
        return count  # Nothing is written into a teacher's repository.
    memo = memory.Memo(exercise.course, "hints.json", "seen")
    seen = memo.read()
    before = seen.get(exercise.name)
    before = max(before, 0) if isinstance(before, int) else 0
    seen[exercise.name] = shown = min(before + 1, count)
    return shown if memo.write(seen) else count
