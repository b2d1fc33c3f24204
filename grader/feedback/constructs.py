"""What a rule is about, in words."""

from grader.words import say

_TRANSLATED = ("recursion", "loop", "comprehension")


def construct(language: str, name: str) -> str:
    """A keyword or a name of Python's is the same in each language."""
    return say(language, f"construct.{name}") if name in _TRANSLATED else name
