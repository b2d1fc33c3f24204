import re
import shutil

import pytest
from batch.classroom import RIGHT, WRONG, grade, small_course, write_zip

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MARKUP = "</script><img src=x onerror=\"document.title='ran'\"><!--"
NAME = "<img src=x onerror=alert(1)>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture
def page(tmp_path):
    """Also fails the test if the page asks for anything beyond itself, or raises an error."""
    files = {f"Student {number:03}/task.py": RIGHT for number in range(230)}
    files |= {f"Student {number:03}/task.py": WRONG for number in (7, 120, 229)}
    files["Zoë/task.py"] = "def double(n):\n    return n + n if n < 1000 else 0\n"
    files[f"{NAME}/task.py"] = f"def double(n):\n    raise ValueError('''{MARKUP}''')\n"
    files[f"{NAME}/<b>.rar"] = ""
    run = grade(small_course(tmp_path / "course"), write_zip(tmp_path, files), tmp_path / "out")
    address, faults = (run.out / "report.html").as_uri(), []
    with sync_api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda one: one.url == address or faults.append(one.url))
        page.goto(address)
        yield page
    assert not faults


def test_an_instructor_goes_from_the_commonest_mistake_to_a_students_code(page):
    names = page.locator("#table tbody td:first-child button")
    assert page.locator(".histogram span:first-child").all_inner_texts() == ["1", "4", "227"]
    assert page.locator(".rates .number").all_inner_texts() == ["99%", "97%"]
    mistake = page.locator(".mistakes li").first
    expect(mistake).to_contain_text("4 students: double gives a wrong answer.")
    expect(mistake.locator(".case").first).to_contain_text(re.compile(r"3 ×\s+double\(\d+\)"))
    mistake.locator(".case").first.click()
    expect(names).to_have_text(["Student 007", "Student 120", "Student 229"])
    names.nth(1).click()
    page.click("#next")
    expect(page.locator("#name")).to_have_text("Student 229")
    expect(page.locator(".source")).to_contain_text("return n * n")
    expect(page.locator(".feedback")).to_contain_text("double gives a wrong answer.")
    page.keyboard.press("Escape")

    page.click("#filter")
    expect(names).to_have_count(200)
    page.click("#more")
    expect(names).to_have_count(232)
    page.fill("#search", "zoe")
    expect(names).to_have_text(["Zoë"])
    page.fill("#search", "")
    page.click("th:has-text('Score')")
    page.click("th:has-text('Score')")
    expect(names.first).to_have_text("Student 000")
    page.click("th:has-text('Score')")

    expect(names.first).to_have_text(NAME)
    names.first.click()
    expect(page.locator(".source")).to_contain_text(MARKUP)
    expect(page.locator("#attention")).to_contain_text(f"{NAME}/<b>.rar")
    assert page.locator("img").count() == 0
