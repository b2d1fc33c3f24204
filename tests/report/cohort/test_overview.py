"""The report and a student's page, opened from a file in Chromium."""

import re
import shutil
import subprocess
from datetime import timedelta

import browsers
import pytest
from batch.classroom import HALVES, RIGHT, WRONG, grade_quickly, small_course, write_zip
from batch.similar.test_similar import OWN_WAY
from harness import write_files

from grader.judge.verdict import Status
from grader.report.cohort.model import Cohort, Grade, Lateness
from grader.report.cohort.overview import write_report
from grader.report.cohort.tally import Tally
from grader.words import FOLDER, texts_of

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!--"
NAME = "<img src=x onerror=alert(1)>"
FOLDED = {
    "yildiz": "Ayşe Yıldız",
    "lukasz": "Łukasz Nowak",
    "soren": "Søren Holm",
    "dhondt": "An D'Hondt",
    "Peeters, Lotte": "Lotte Peeters",
    "SØREN": "Søren Holm",
}
FAR_DOWN = "x = 1\n" * 120 + "def halve(n):\n    return n // 0  # " + "wide " * 40

pytestmark = pytest.mark.skipif(
    not browsers.PROGRAMS["chromium"], reason="Chromium is not installed"
)


@pytest.fixture(scope="module")
def outs(tmp_path_factory):
    """The folders of one class's results, by language."""
    home = tmp_path_factory.mktemp("report")
    work = dict.fromkeys(
        [*(f"Student {number:03}" for number in range(225)), *FOLDED.values()], RIGHT
    )
    work |= {f"Student {number:03}": WRONG for number in (7, 120, 224)}
    work["Zoë"] = "def double(n):\n    return n + n if n < 1000 else 0\n"
    work |= {f"Student {number}": OWN_WAY.replace("* 3", "* 2") for number in (101, 102, 103)}
    work[NAME] = f"def double(n):\n    raise ValueError('''{MARKUP}''')\n"
    files = {f"{name}/task.py": code for name, code in work.items()}
    files |= {f"{name}/halve.py": HALVES for name in work}
    files |= {f"{NAME}/<b>.rar": "", "Student 050/halve.py": FAR_DOWN}
    adjust = write_files(home, {"a.csv": "student,extra,comment\nZoë,0.5,<i>Neat</i>\n"}) / "a.csv"
    given = small_course(home / "course"), write_zip(home, files)
    options = "--out-of", 20, "--adjust", adjust
    return {
        language: grade_quickly(*given, home / language, "--lang", language, *options).out
        for language in ("en", "nl")
    }


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield browsers.launch(playwright, "chromium")


@pytest.fixture
def page(browser, outs):
    """Also fails the test if the page asks for anything beyond itself, or raises an error."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on(
        "request",
        lambda request: (
            (request.url.startswith("file:") and ".html" in request.url)
            or faults.append(request.url)
        ),
    )
    page.goto((outs["en"] / "report.html").as_uri())
    yield page
    page.close()
    assert not faults


def printed(pdf):
    return subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode()


def names(page):
    return page.locator("#table tbody td:first-child a")


def test_it_opens_with_the_commonest_mistake_and_leads_to_a_students_code(page):
    mistake = page.locator("section").first.locator("li").first
    expect(mistake).to_contain_text("4 students: double gives a wrong answer.")
    expect(mistake.locator(".case")).to_contain_text(re.compile(r"3 ×\s+double\(\d+\)"))
    first = page.locator(".exercise").first
    assert first.locator(".histogram span:first-child").all_inner_texts() == ["1", "4", "227"]
    assert first.locator(".rates .number").all_inner_texts() == ["99%", "98%"]
    mistake.locator(".case").click()
    expect(names(page)).to_have_text(["Student 007", "Student 120", "Student 224"])
    names(page).nth(1).click()
    page.click("#next")
    expect(page.locator("#own h1")).to_have_text("Student 224")
    expect(page.locator("#who")).to_be_in_viewport()
    expect(page.locator("#own .lines code").first).to_have_text(re.compile(r"\d+"))
    expect(page.locator("#own .source").first).to_contain_text("return n * n")
    page.keyboard.press("Escape")
    page.click("#filter")
    expect(page.locator("#count")).to_have_text("232 of 232")
    expect(names(page)).to_have_count(200)
    page.click("#more")
    expect(names(page)).to_have_count(232)


def test_what_users_wrote_stays_text(page):
    page.click("th:has-text('Total')")
    expect(names(page).first).to_have_text(NAME)
    expect(page.locator("#attention")).to_contain_text(f"{NAME}/<b>.rar")
    names(page).first.click()
    expect(page.locator("#own .source").first).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_names_are_found_as_a_roster_folds_them(page):
    for typed, name in FOLDED.items():
        page.fill("#search", typed)
        expect(names(page)).to_have_text([name])


def test_the_address_holds_the_view_and_the_keyboard_follows(page):
    page.locator("#top .group").first.press("Enter")
    expect(names(page).first).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#own h1")).to_be_focused()
    page.reload()
    expect(page.locator("#own h1")).to_have_text("Student 120")
    page.go_back()
    expect(names(page)).to_have_count(4)
    expect(names(page).nth(1)).to_be_focused()
    page.fill("#search", "zoe")
    page.reload()
    expect(names(page)).to_have_text(["Zoë"])


def test_a_cluster_stays_open_and_its_names_lead_to_their_work_and_back(page):
    page.click(".cluster summary b")
    page.wait_for_url(re.compile("open=1"))
    page.reload()
    expect(page.locator(".cluster .source")).to_have_count(3)
    page.locator(".cluster .file a").last.click()
    expect(page.locator("#own h1")).to_have_text("Student 103")
    page.click("#back")
    expect(page.locator(".cluster .file a").last).to_be_focused()


def test_back_takes_the_search_box_along_with_the_table(page):
    page.click("nav a[href='#students']")
    page.fill("#search", "zoe")
    page.go_back()
    expect(page.locator("#search")).to_have_value("")
    expect(page.locator("#count")).to_have_text("232 of 232")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
@pytest.mark.parametrize("count", [12, 25])
def test_on_a4_each_total_is_whole_with_many_exercises(page, tmp_path, count):
    cohort = Cohort("Term", "nl", {f"{n:02}_gemiddelde_van_een_lijst": 13.25 for n in range(count)})
    name = "Jean-Baptiste Van den Berghe-Vanderstraeten"
    tally, late = Tally(cohort), Lateness(timedelta(days=1, minutes=125))
    tally.grades.append(
        Grade(name, "r0123456", (11.75,) * count, Status.FAILED, 141.25, 158.5, late)
    )
    write_report(tmp_path / "report.html", tally, [])
    page.goto((tmp_path / "report.html").as_uri())
    text = printed(page.pdf(format="A4"))
    assert (text.count("11,75"), "141,25" in text, "158,5" in text) == (count, True, True)


def test_a_student_opened_from_a_mistake_opens_at_that_line(page):
    page.locator("#top .group", has_text="02_halve").click()
    names(page).first.click()
    expect(page.locator("#own .marked")).to_contain_text("n // 0")
    expect(page.locator("#own .marked")).to_be_in_viewport()


def test_a_status_has_one_colour_and_the_final_score_stands_above_the_automatic_one(page):
    partly = page.locator("#table td", has_text="partly correct")
    assert len(set(partly.evaluate_all("all => all.map(td => getComputedStyle(td).color)"))) == 1
    page.fill("#search", "zoe")
    expect(page.locator("#table td").last).to_have_text("2.83automatic 2.33")


@pytest.mark.parametrize(
    "place", ["report.html", "report.html#student=Student+050", "pages/Student 050.html"]
)
def test_at_a_phones_width_nothing_sticks_out(page, outs, place):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{outs['nl'].as_uri()}/{place}")
    expect(page.locator("h1:visible")).to_have_count(1)
    widths = "[document.documentElement, ...document.querySelectorAll('.scroll')].map(box => box.scrollWidth - box.clientWidth)"
    assert set(page.evaluate(widths)) == {0}


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
@pytest.mark.parametrize("place", ["report.html#student=Zoë", "pages/Zoë.html"])
def test_one_student_prints_with_code_checks_and_grade_and_no_classmate(page, outs, place):
    page.goto(f"{outs['en'].as_uri()}/{place}")
    expect(page.locator("h1:visible")).to_have_text("Zoë")
    text = printed(page.pdf())
    for part in (
        "n < 1000",
        "other arguments",
        "2.83 of 3.33 points",
        "17 out of 20",
        "<i>Neat</i>",
    ):
        assert part in text
    assert "Student" not in text and "Back to" not in text


@pytest.mark.parametrize(("language", "other"), [("nl", "en"), ("en", "nl")])
def test_a_report_speaks_one_language(page, outs, language, other):
    page.goto((outs[language] / "report.html").as_uri())
    text = page.locator("#class").text_content()
    names(page).first.click()
    expect(page.locator("#own h1")).to_be_visible()
    text += page.locator("#student").text_content()
    catalogues = list(FOLDER.glob("*.toml"))
    own = " ".join(text for path in catalogues for text in texts_of(path, language).values())
    for catalogue in catalogues:
        pieces = (
            piece.strip()
            for text in texts_of(catalogue, other).values()
            for piece in re.split(r"\{.*?\}", text)
        )
        assert not [
            piece for piece in pieces if len(piece) > 6 and piece not in own and piece in text
        ]
