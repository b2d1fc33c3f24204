"""What a pupil has typed is never lost. None of this needs Python."""

import json
import zipfile

import browsers
import pytest
from playwright.sync_api import Error, expect
from pupil import Pupil, update, without_python

FIRST = "04_ogen_tellen"
MANIFEST = ".grader-hand-in.json"


@pytest.fixture
def folder(site, tmp_path):
    return without_python(site.root, tmp_path / "www/course")


@pytest.fixture
def url(folder):
    with browsers.served(folder.parent) as server:
        yield f"{server.url}course/#/{FIRST}"


@pytest.fixture
def context(chromium):
    with chromium.new_context() as context:
        yield context


@pytest.fixture
def pupil(context, url):
    pupil = Pupil(context, url)
    yield pupil
    assert pupil.errors == []


def versions_of(pupil):
    pupil.click("Versies")
    texts = []
    for choice in pupil.find("dialog").get_by_role("radio").all():
        choice.check()
        texts.append(pupil.find("#preview .cm-content").text_content())
    pupil.close_dialog()
    return texts[:-1]


def taken_along(pupil, folder):
    pupil.click("Mijn werk")
    path = pupil.download("Downloaden", folder)
    pupil.close_dialog()
    return path


def test_work_survives_a_crash(pupil, context, url):
    pupil.write("ogen = 6")
    pupil.has_saved()
    with pupil.page.expect_event("crash"), pytest.raises(Error):
        pupil.page.goto("chrome://crash")
    expect(Pupil(context, url).editor).to_have_text("ogen = 6")


def test_two_tabs_follow_each_other_and_overwrite_nothing(pupil, context, url):
    other = Pupil(context, url)
    pupil.write("a = 1")
    expect(other.editor).to_have_text("a = 1")
    other.write("b = 2")
    expect(pupil.editor).to_have_text("b = 2")
    asleep = Pupil(context)
    asleep.page.add_init_script(
        "Object.defineProperty(BroadcastChannel.prototype, 'onmessage', {set() {}})"
    )
    asleep.page.goto(url)
    expect(asleep.editor).to_have_text("b = 2")
    pupil.write("c = 3")
    expect(other.editor).to_have_text("c = 3")
    asleep.write("d = 4")
    expect(pupil.editor).to_have_text("d = 4")
    assert versions_of(pupil) == ["d = 4", "c = 3", "b = 2", "a = 1"]


def test_what_was_wiped_or_reset_can_be_had_back(pupil):
    pupil.write("print('een uur werk, en dan alles weg')")
    pupil.write("x")
    pupil.click("Opnieuw beginnen")
    pupil.find("dialog .primary").click()
    expect(pupil.editor).to_contain_text("Schrijf je programma hieronder")
    pupil.click("Versies")
    pupil.find("[type=radio]").nth(1).check()
    assert pupil.barriers() == []
    pupil.click("Deze versie terugzetten")
    expect(pupil.editor).to_contain_text("een uur werk")


def test_work_follows_a_new_number_title_and_stub(pupil, folder):
    pupil.write("ogen = 6")
    pupil.has_saved()
    stubs = [{"name": "ogen.py", "text": "# nieuw\n"}, {"name": "hulp.py", "text": "# hulp\n"}]
    update(folder, FIRST, name="21_ogen_tellen", stubs=stubs)
    update(folder, "05_mexen", name="04_mexen", stubs=stubs[:1])
    update(folder, title={"nl": "Anders", "en": "Other"}, id="other")
    pupil.page.reload()
    expect(pupil.editor).to_have_text("ogen = 6")
    expect(pupil.find(".files [role=tab]")).to_have_text(["ogen.py", "hulp.py"])
    expect(pupil.find(".files .banner")).to_contain_text("de startcode aangepast")
    pupil.click("Oké")
    expect(pupil.find(".files .banner")).to_have_count(0)
    pupil.open("Mexen")
    expect(pupil.editor).to_have_text("# nieuw")


def test_work_follows_an_exercise_through_new_names(pupil, folder, tmp_path):
    pupil.write("ogen = 6")
    pupil.has_saved()
    path, stubs = taken_along(pupil, tmp_path), [{"name": "stenen.py", "text": ""}]
    for old, new in ((FIRST, "04_twee_stenen"), ("04_twee_stenen", "05_stenen")):
        update(folder, old, name=new, stubs=stubs)
        pupil.page.reload()
        expect(pupil.editor).to_have_text("ogen = 6")
        pupil.has_saved()
    assert "Geopend: 1 oefening." in pupil.bring(path)
    pupil.close_dialog()
    assert zipfile.ZipFile(taken_along(pupil, tmp_path)).read("05_stenen/stenen.py") == b"ogen = 6"


def test_work_on_an_exercise_that_has_gone_is_still_taken_along(pupil, folder, tmp_path):
    pupil.write("ogen = 6")
    pupil.has_saved()
    gist = update(folder, FIRST)["gist"]
    update(folder, FIRST, name="04_iets_anders", gist="other")
    update(folder, "05_mexen", gist=gist)  # It is not new, so it is no heir.
    pupil.page.reload()
    expect(pupil.find("[role=alert].banner")).to_contain_text(f"geen oefening {FIRST}")
    assert (
        zipfile.ZipFile(taken_along(pupil, tmp_path)).read(f"{FIRST}/ogen_tellen.py") == b"ogen = 6"
    )


def test_another_course_and_an_exam_do_not_show_this_work(pupil, context, site, folder, url):
    pupil.write("ogen = 6")
    pupil.has_saved()
    without_python(site.root, folder.with_name("other"))
    expect(Pupil(context, url.replace("course/", "other/")).editor).to_contain_text("Schrijf je")
    update(folder, exam=True)
    pupil.page.reload()
    expect(pupil.editor).to_contain_text("Schrijf je")
    expect(pupil.find(".reading [role=tab]")).to_have_text(["Opgave", "Resultaat"])


def test_blocked_storage_is_said_before_anything_is_typed(context, url, tmp_path):
    context.add_init_script(
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }"
    )
    pupil = Pupil(context, url)
    expect(pupil.find(".banner.fault")).to_contain_text("Deze browser laat dat niet toe.")
    pupil.write("ogen = 6")
    assert (
        zipfile.ZipFile(taken_along(pupil, tmp_path)).read(f"{FIRST}/ogen_tellen.py") == b"ogen = 6"
    )


def test_full_storage_is_said_and_caught_up_with(context, url):
    pupil = Pupil(context, url.replace("course/", ""))
    devtools, origin = context.new_cdp_session(pupil.page), url.partition("/course")[0]
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    pupil.page.goto(url)
    pupil.write("ogen = 6")
    expect(pupil.find(".banner.fault")).to_contain_text("is vol")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    pupil.open("Mexen")
    pupil.write("mex = 21")
    expect(pupil.find(".banner.fault")).to_have_count(0)
    expect(Pupil(context, url).editor).to_have_text("ogen = 6")


def test_work_is_taken_from_a_shared_computer_and_opened_again(pupil, tmp_path):
    pupil.click("Nieuw bestand")
    pupil.page.keyboard.type("hulp\n")
    pupil.write("naam = 'Zoë 🎲'")
    path = taken_along(pupil, tmp_path)
    pupil.click("Mijn werk")
    pupil.click("Wissen…")
    assert pupil.barriers() == []
    pupil.click("Ja, alles wissen")
    expect(pupil.find("dialog")).to_contain_text("is uit deze browser gewist")
    pupil.page.reload()
    assert versions_of(pupil) == []
    assert "Geopend: 1 oefening." in pupil.bring(path)
    pupil.close_dialog()
    pupil.click("hulp.py", "tab")
    expect(pupil.editor).to_have_text("naam = 'Zoë 🎲'")


def test_an_older_file_replaces_newer_work_only_on_request(pupil, chromium, url, tmp_path):
    with chromium.new_context() as school:
        earlier = Pupil(school, url)
        earlier.write("school = 1")
        path = taken_along(earlier, tmp_path)
    pupil.write("thuis = 2")
    assert "nieuwer werk voor Ogen tellen" in pupil.bring(path)
    expect(pupil.editor).to_have_text("thuis = 2")
    pupil.click("Het werk uit het bestand gebruiken")
    pupil.close_dialog()
    assert versions_of(pupil)[:2] == ["school = 1", "thuis = 2"]


def test_a_file_is_opened_or_refused_with_the_cause(pupil, tmp_path):
    entry = {"name": FIRST, "files": ["ogen_tellen.py"], "saved": "2026-09-01T10:00:00Z"}
    program = f"{FIRST}/ogen_tellen.py"

    def answer(files, top="", **changes):
        manifest = json.dumps({"version": 1, "course": "Breuken", "exercises": [entry], **changes})
        with zipfile.ZipFile(tmp_path / "work.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in {MANIFEST: manifest, **files}.items():
                archive.writestr(top + name, content)
        said = pupil.bring(tmp_path / "work.zip")
        pupil.close_dialog()
        return said

    assert "beschadigd" in answer({})
    assert "beschadigd" in answer({MANIFEST: "{"})
    assert "beschadigd" in answer({program: "x"}, exercises=[None])
    assert "nieuwere versie" in answer({program: "x"}, version=2)
    assert "UTF-8" in answer({program: "é".encode("cp1252")})
    assert "meer dan 20 MB" in answer({program: " " * 21_000_000})
    assert "“Breuken”" in answer(
        {"1_som/ogen_tellen.py": "x"}, exercises=[entry | {"name": "1_som"}]
    )
    assert "geen bestand van deze site" in pupil.bring(__file__)
    pupil.close_dialog()
    assert versions_of(pupil) == []
    assert "Geopend" in answer({program: "\ufeffa = 1\r\nb = 2"}, top="Mijn map\\")
    expect(pupil.find("#file .cm-line")).to_have_text(["a = 1", "b = 2"])
