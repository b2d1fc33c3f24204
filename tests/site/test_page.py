"""A pupil's way through the site, with real Python behind it."""

import csv

import pytest
from harness import PROJECT, SUBMISSIONS, run_grader
from playwright.sync_api import expect
from pupil import Pupil

RIGHT = (PROJECT / "solutions/04_ogen_tellen/ogen_tellen.py").read_text("utf-8")
A_SPACE_TOO_MANY = RIGHT.replace('"Samen:"', '"Samen: "')
SKIPS_GAPS = (SUBMISSIONS / "2/counts_every_step.py").read_text("utf-8")


@pytest.fixture(scope="module")
def pupil(chromium, site):
    """One visit serves these tests, since Python takes seconds to start."""
    context = chromium.new_context(viewport={"width": 1366, "height": 660})
    pupil = Pupil(context, site.url)
    yield pupil
    context.close()
    assert pupil.errors == []


def test_from_the_first_page_to_a_grade(browser, site, tmp_path):
    with browser.new_context() as context:
        pupil = Pupil(context, site.url)
        keyboard = pupil.page.keyboard
        pupil.click("Begin hier: Ogen tellen", "link")
        expect(pupil.find(".statement")).to_contain_text("Je eerste programma")
        expect(pupil.editor).not_to_contain_text("grader")
        pupil.click("Controleren")
        expect(pupil.find(".verdict h2")).to_have_text("Nog niet begonnen.")

        pupil.write(A_SPACE_TOO_MANY)
        pupil.click("Uitvoeren")
        expect(pupil.page.get_by_label("Eerste steen:")).to_be_focused()
        keyboard.type("2\n3\n")
        expect(pupil.find("[role=log]")).to_contain_text("steen: 2 Tweede steen: 3 Samen: 5")

        pupil.click("Controleren")
        expect(pupil.find(".contrast .actual mark")).to_have_count(1)
        assert pupil.find(".contrast code").all_text_contents() == ["Samen: 5", "Samen:  5"]
        expect(pupil.find(".marked.fault")).to_contain_text('print("Samen: "')
        pupil.click("Geef een tip")
        expect(pupil.find(".verdict .hint")).to_contain_text("Begin klein")

        pupil.write(RIGHT)
        expect(pupil.find(".console")).to_contain_text("Dat was je vorige code.")
        keyboard.press("Control+Shift+Enter")
        expect(pupil.find(".success")).to_contain_text("Alles juist: 10 op 10.")
        pupil.click("Volgende: Mexen", "link")
        expect(pupil.find("h1")).to_have_text("Mexen")
        pupil.write("print('nog niet af')")
        pupil.has_saved()
        pupil.page.reload()
        expect(pupil.editor).to_have_text("print('nog niet af')")

        pupil.click("Indienen")
        pupil.page.get_by_label("Je voornaam en achternaam").fill("Zoë Meloen")
        handed_in = pupil.download(
            "Bestand downloaden", tmp_path / "class/Zoë Meloen_7_assignsubmission_file"
        )
        assert (handed_in.name, pupil.errors) == ("Dobbelen met Python - Zoë Meloen.zip", [])

    options = ["--out", tmp_path / "out", "--exercise", 4, "--exercise", 5, "--course", PROJECT]
    run = run_grader("grade", tmp_path / "class", *options)
    assert run.returncode == 0, run.stdout + run.stderr
    [row] = csv.DictReader((tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["04_ogen_tellen"], row["05_mexen"]) == ("Zoë Meloen", "10", "0")


def test_a_failing_case_is_stepped_through_both_ways(pupil):
    pupil.open("Kleine straat")
    pupil.write(SKIPS_GAPS)
    pupil.click("Controleren")
    expect(pupil.find(".contrast code")).to_have_text(["False", "True"])
    assert pupil.barriers() == []
    pupil.click("De fout stap voor stap")
    expect(pupil.find("[type=range]")).to_be_focused()
    pupil.page.keyboard.press("End")
    last = pupil.find(".variables.inner").inner_text()
    expect(pupil.find(".event")).to_contain_text("is_kleine_straat geeft True terug")
    expect(pupil.find(".marked.current")).to_contain_text("return langste")
    pupil.click("Eerste stap")
    assert "langste" in last and "langste" not in pupil.find(".variables.inner").inner_text()
    pupil.click("Licht of donker")
    assert pupil.barriers() == []


def test_the_prompt_calls_the_pupils_functions_and_can_be_followed(pupil):
    pupil.open("De bonus")
    pupil.write("def dubbel(getal):\n    return 2 * getal\n")
    pupil.find(".prompt textarea").press_sequentially("for n in (4, 21):\nprint(dubbel(n))\n\n")
    expect(pupil.find("[role=log] .output")).to_have_text("8 42")
    pupil.click("Stap voor stap", "tab")
    pupil.click("Mijn regel bij >>>")
    expect(pupil.find(".variables.inner td")).to_have_text("4")


def test_a_flood_stays_text_and_is_stopped_at_its_line(pupil):
    pupil.open("Mexen")
    pupil.write("import time\nwhile True: print('<img src=x>' * 3000); time.sleep(0.05)\n")
    pupil.click("Uitvoeren")
    expect(pupil.find(".console")).to_contain_text("Je ziet alleen het einde.")
    pupil.click("Stoppen")
    expect(pupil.find(".note")).to_contain_text("Gestopt op regel 2 van mexen.py.")
    assert len(pupil.find(".console").text_content()) < 31_000
    assert pupil.find(".console img").count() == 0


def test_a_syntax_error_is_marked_while_typing_in_any_file(pupil):
    pupil.open("Speel Yahtzee")
    pupil.click("scorekaart.py", "tab")
    pupil.write("x = 1\nif x == 1\n    pass\n")
    expect(pupil.find(".footer .bad")).to_contain_text("Regel 2:")
    expect(pupil.find(".cm-line:nth-child(2) .underlined")).to_have_count(1)
    pupil.click("speel_yahtzee.py", "tab")
    expect(pupil.find(".underlined")).to_have_count(0)
    pupil.write("import scorekaart\n")
    pupil.click("Uitvoeren")
    expect(pupil.find(".marked.fault")).to_have_text("if x == 1")


def test_the_drawing_that_is_asked_for_is_shown_and_the_pupils_own_also_step_by_step(pupil):
    pupil.open("Een dobbelsteen tekenen")
    expect(pupil.find(".statement .drawings img").first).to_be_visible()
    pupil.write("import turtle\nfor _ in range(int(input())):\n    turtle.forward(30)\n")
    pupil.click("Uitvoeren")
    pupil.find(".console input:not(.unseen)").press_sequentially("2\n")
    expect(pupil.page.get_by_alt_text("Jouw tekening")).to_be_visible()

    pupil.click("Stap voor stap", "tab")
    pupil.find(".empty button").first.click()
    picture, strokes = pupil.page.get_by_alt_text("Tot nu toe getekend"), []
    for step in range(1, 8):
        expect(pupil.find(".controls")).to_contain_text(f"Stap {step} van 7")
        strokes.append(picture.get_attribute("src").count("path"))
        pupil.page.keyboard.press("ArrowRight")
    assert strokes == [0, 0, 0, 1, 1, 2, 2]
