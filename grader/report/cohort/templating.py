"""The pages' templates. Whatever is filled in is escaped, so users' text stays text."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import jinja2

from grader.course.model import MAIN
from grader.course.visible import visible
from grader.report.cohort import model, text
from grader.report.terminal import target_name
from grader.words import Words, say

_FOLDER = Path(__file__).parent / "templates"
_MAX_CODE, _HEADING = 50_000, 100


class _Excerpt(NamedTuple):
    lines: list[str]
    is_cut: bool


def asset(*names: str) -> str:
    return "".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)


@cache
def environment_for(language: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    words = Words(language)
    environment.filters |= {"points": words.show, "listing": _listing}
    environment.filters |= {"visible": visible, "within_room": _within_room}
    environment.tests |= {"overlong": _is_overlong, "in_listing": lambda it, own: own.holds(it)}
    environment.globals |= {"words": words, "text": text, "main": MAIN}
    environment.globals["target_name"] = target_name
    environment.globals["say"] = partial(say, language)
    return environment


def _within_room(listings: Sequence[model.Listing]) -> Sequence[model.Listing]:
    """Up to and including the one that passes what a page shows of one exercise."""
    sizes = accumulate(len(listing.text) + _HEADING for listing in listings)
    return listings[: 1 + sum(size <= _MAX_CODE for size in sizes)]


def _is_overlong(listings: Sequence[model.Listing]) -> bool:
    return sum(len(listing.text) + _HEADING for listing in listings) > _MAX_CODE


def _listing(source: str) -> _Excerpt:
    is_cut = len(source) > _MAX_CODE
    shown = visible(source[:_MAX_CODE], keep="\n\t").rstrip()
    return _Excerpt(shown.split("\n"), is_cut)
