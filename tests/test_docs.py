"""The docs point at pages, headings and source files that exist."""

import re

import pytest
from harness import PROJECT
from markdown_it import MarkdownIt

PAGES = [
    *PROJECT.glob("*.md"),
    *PROJECT.glob("docs/**/*.md"),
    *PROJECT.glob("examples/*.md"),
]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links_in(page):
    for block in tokens_of(page):
        if block.type == "html_block":
            yield from re.findall(r'(?:src|href)="(.*?)"', block.content)
        for token in block.children or ():
            yield from filter(None, map(token.attrs.get, ("href", "src")))


def anchors_in(page):
    """As GitHub makes them of the headings."""
    tokens = tokens_of(page)
    titles = (
        tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_each_link_leads_somewhere(page):
    own = (link for link in links_in(page) if "://" not in link)
    assert [link for link in own if not leads_somewhere(link, page)] == []


def test_the_architecture_page_names_real_files():
    page = (PROJECT / "docs/contributors/architecture.md").read_text("utf-8")
    named = re.findall(r"`([\w/-]+(?:\.py|/))`", page)
    folders = [PROJECT / name for name in ("", "grader", "grader/recorder/inputs", "grader/batch")]

    absent = {name for name in named if not any((folder / name).exists() for folder in folders)}
    assert absent == {"checks.py"}  # An author's.
