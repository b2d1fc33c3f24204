"""The page by keyboard, in both languages, and with what an author or a network may do to it."""

import json
import re

import browsers
import pytest
from harness import PROJECT
from playwright.sync_api import expect
from pupil import Pupil, update, without_python

from grader.words import for_page

FIRST = "04_ogen_tellen"


@pytest.fixture
def folder(site, tmp_path):
    return without_python(site.root, tmp_path)


@pytest.fixture
def visit(chromium, folder):
    with browsers.served(folder) as server, chromium.new_context() as context:
        yield lambda exercise="": Pupil(context, f"{server.url}#/{exercise}")


def test_the_page_and_its_catalogue_have_the_same_keys():
    source = "".join(path.read_text("utf-8") for path in PROJECT.glob("web/site/**/*.ts*"))
    named = set(re.findall(r'"((?:page|result)\.[\w.-]+)"', source))
    composed = [re.sub(r"\$\{.*?\}", ".+", key) for key in re.findall(r"`(page\..+?)`", source)]
    assert named <= for_page("page", "result")["nl"].keys()
    unused = for_page("page")["nl"].keys() - named
    assert [key for key in unused if not re.fullmatch("|".join(composed), key)] == []


def test_the_editor_indents_and_is_no_trap(visit):
    pupil = visit(FIRST)
    pupil.write("if x:")
    keyboard = pupil.page.keyboard
    keyboard.type("\na\nelse:\n")
    keyboard.press("Tab")
    keyboard.type("b")
    assert pupil.find("#file .cm-line").all_text_contents() == [
        "if x:",
        "    a",
        "else:",
        "        b",
    ]
    for key in ("Escape", "Tab", "Tab"):
        keyboard.press(key)
    expect(pupil.page.get_by_role("button", name="Uitvoeren")).to_be_focused()


def test_the_language_and_the_theme_are_kept_and_have_no_barriers(visit):
    pupil = visit()
    expect(pupil.find("[role=alert].notice")).to_contain_text("Opnieuw proberen")
    assert pupil.barriers() == []
    pupil.click("English")
    pupil.click("Light or dark")
    pupil.click("Start here", "link")
    pupil.write("x = 1")
    pupil.has_saved()
    pupil.page.reload()
    expect(pupil.find(".statement")).to_contain_text("Your first program")
    assert pupil.page.evaluate(
        "({...document.documentElement.dataset, lang: document.documentElement.lang})"
    ) == {"theme": "dark", "lang": "en"}
    assert pupil.barriers() == []
    pupil.click("Hand in")
    assert pupil.barriers() == []


def test_a_statement_cannot_act_or_pass_for_the_page(visit, folder):
    html = """<p class="banner" style="position: fixed" id="page" onclick="x()">Tekst</p><style>*{}</style>
        <img src="data:," onerror="x()"><a href="javascript:x()">a</a><form><input></form><iframe></iframe>
        <math><mi>n</mi></math><a href="#/05_mexen">verder</a>"""
    path = folder / update(folder, FIRST, title={"nl": "<b>Titel</b>"})["details"]["url"]
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"statement": {"nl": html}}))
    pupil = visit(FIRST)
    expect(pupil.find(".prose math")).to_have_count(1)
    expect(pupil.find("h1")).to_have_text("<b>Titel</b>")
    assert not re.search(
        r'x\(\)|style|class|"page"|<form|<input|<iframe', pupil.find(".prose").inner_html()
    )
    pupil.click("verder", "link")
    expect(pupil.find("h1")).to_have_text("Mexen")


def test_an_exercise_that_cannot_run_says_so_and_is_not_the_first_step(visit, folder):
    update(folder, FIRST, unavailable={"nl": "pandas ontbreekt."})
    pupil = visit()
    expect(pupil.find(".welcome .primary")).to_have_text("Begin hier: Mexen")
    pupil.open("Ogen tellen")
    expect(pupil.find(".running")).to_contain_text("pandas ontbreekt.")
    assert pupil.find(".running button").count() == 0


def test_a_course_that_does_not_arrive_is_said(visit, folder):
    (folder / "course.json").unlink()
    expect(visit().find("#not-loaded")).to_be_visible()
