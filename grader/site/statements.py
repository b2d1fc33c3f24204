"""Statements and hints as HTML that needs no other address. The page sanitises it."""

import html
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Comment, Tag
from latex2mathml.converter import convert
from markdown_it import MarkdownIt

from grader.course.dodona import repository
from grader.course.dodona.statement import description_html
from grader.course.locate import read_statement
from grader.course.model import Exercise, Suite, in_language
from grader.course.native.days import with_days
from grader.course.progress import hints
from grader.report.typed import with_typed_marked
from grader.site.assets import Assets

_FORMULA = re.compile(r"\$\$(.+?)\$\$|\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
_PLAYERS = ("iframe", "video", "audio", "source", "embed")
_WEB = ("http", "https")


class Statement(NamedTuple):
    title: str
    html: str
    gist: str
    """Its code and examples, or all its text where it has none. A new name seldom changes that."""


class Renderer:
    """For a copy of a course, so that nothing that a statement links to is private."""

    def __init__(self, exercises: list[Exercise], assets: Assets) -> None:
        self._assets = assets
        self._names: Mapping[Path, str] = {exercise.folder: exercise.name for exercise in exercises}
        self._markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        self._plain = MarkdownIt("zero").enable(["backticks", "fence", "code"])

    def statement(self, exercise: Exercise, language: str) -> Statement:
        if exercise.course.is_imported:
            page = self._page(description_html(exercise, language), exercise, "description")
            _set_formulas(page)
            return _statement(_dodonas_title(exercise, language), page)
        markdown = with_typed_marked(read_statement(exercise, language), exercise, language)
        markdown = with_days(hints.left_out_of(markdown), language)
        page = self._page(self._markdown.render(markdown), exercise)
        first = page.find(True)
        is_title = first and first.name == "h1" and first.get_text().strip()
        title = first.extract().get_text() if first and is_title else exercise.name
        return _statement(" ".join(title.split()), page)

    def hints(self, exercise: Exercise, suite: Suite, language: str) -> list[str]:
        """Those of `checks.py` are plain text, in which `__init__` must stay as it is."""
        known, plain = hints.known(exercise, suite, language), len(suite.hints)
        folded = (self._page(self._markdown.render(hint), exercise) for hint in known[plain:])
        return [*map(self._plain.render, known[:plain]), *map(str, folded)]

    def _page(self, text: str, exercise: Exercise, below: str = "") -> BeautifulSoup:
        page = BeautifulSoup(text, "html.parser")
        for hidden in (*page(["script", "style"]), *page(string=_is_comment)):
            hidden.extract()
        for link in page("a", href=True):
            self._point(link, exercise, exercise.folder / below)
        for shown in page(["img", *_PLAYERS], src=True):
            self._show(shown, page, exercise, exercise.folder / below)
        return page

    def _point(self, link: Tag, exercise: Exercise, folder: Path) -> None:
        address = str(link["href"])
        if re.match("[a-zA-Z]+:|//", address):
            return
        path = _path_of(address, exercise, folder)
        is_statement = path and path.name.startswith("README.")
        if path and (name := self._names.get(path.parent if is_statement else path)):
            link["href"] = f"#/{quote(name)}"
        elif path and path.is_file():
            link["href"], link["download"] = self._url_of(path), path.name
        else:
            link.unwrap()

    def _show(self, shown: Tag, page: BeautifulSoup, exercise: Exercise, folder: Path) -> None:
        """A picture of the course's own stays. What would be fetched elsewhere becomes a link."""
        address = str(shown["src"])
        path = _path_of(address, exercise, folder)
        url = self._url_of(path) if path and path.is_file() else None
        if shown.name == "img" and (url or address.startswith("data:")):
            shown["src"] = url or address
            del shown["srcset"]
            return
        text = str(shown.get("alt") or shown.get("title") or address)
        is_linked = url or address.startswith((*_WEB, "//"))
        link = page.new_tag("a", href=url or address, string=text) if is_linked else text
        (shown.find_parent(_PLAYERS) or shown).insert_after(link)
        shown.extract()

    def _url_of(self, path: Path) -> str:
        return str(self._assets.add(path.read_bytes(), path.suffix)["url"])


def _statement(title: str, page: BeautifulSoup) -> Statement:
    gist = " ".join(part.get_text() for part in page("pre") or [page])
    return Statement(title, str(page), " ".join(gist.split()))


def _is_comment(text: object) -> bool:
    return isinstance(text, Comment)


def _path_of(address: str, exercise: Exercise, folder: Path) -> Path | None:
    """None for what lies outside the course."""
    if re.match("[a-zA-Z]+:|/|#", address):
        return None
    path = Path(os.path.normpath(folder / unquote(urlsplit(address).path)))
    return path if path.is_relative_to(exercise.course.folder) and os.path.exists(path) else None


def _dodonas_title(exercise: Exercise, language: str) -> str:
    described = repository.config(exercise.folder).get("description")
    names = described.get("names") if isinstance(described, dict) else None
    title = in_language(names, language) if isinstance(names, dict) else None
    return str(title or exercise.folder.name)


def _set_formulas(page: BeautifulSoup) -> None:
    """Dodona's TeX becomes MathML, which browsers show by themselves."""
    for text in page(string=_FORMULA):
        if not text.find_parent(("pre", "code", "samp")):
            marked = _FORMULA.sub(_as_mathml, html.escape(str(text), quote=False))
            text.replace_with(BeautifulSoup(marked, "html.parser"))


def _as_mathml(found: re.Match[str]) -> str:
    formula = found[1] or found[2] or found[3]
    try:
        return convert(html.unescape(formula), display="block" if found[3] else "inline")
    except Exception:  # The library's errors for faulty TeX have no common base.
        return f"<code>{formula}</code>"
