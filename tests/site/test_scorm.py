"""The SCORM package in a player, with the runtime library scorm-again as the platform."""

import io
import shutil
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import browsers
import pytest
from harness import PROJECT
from playwright.sync_api import expect
from pupil import Pupil, without_python

from grader.site import scorm
from grader.supplies.cache import Cache
from grader.supplies.scripts import npm_package

RIGHT = (PROJECT / "solutions/04_ogen_tellen/ogen_tellen.py").read_text("utf-8")
LAUNCH = """([cmi, address]) => {
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON({ cmi });
    window.refused = [];
    API.on("LMSCommit", () => window.committed = API.renderCMIToJSONObject().cmi);
    const set = API.LMSSetValue.bind(API);
    API.LMSSetValue = (...given) => set(...given) === "true" ? "true" : (refused.push(given), "false");
    const frame = Object.assign(document.createElement("iframe"), { src: address, width: 1200, height: 650 });
    document.body.append(frame);
}"""


def packed(folder, title="Dobbelen"):
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return zipfile.ZipFile(io.BytesIO(scorm.pack(files, title, "dice")))


@pytest.fixture(scope="module")
def platform(site, tmp_path_factory):
    """As in Moodle, each upload has a path of its own. The second has no Python, to save time."""
    root = tmp_path_factory.mktemp("platform")
    packed(site.root).extractall(root / "1")
    packed(without_python(site.root, root / "light")).extractall(root / "2")
    shutil.copy(npm_package(Cache(), "scorm-again") / "dist/scorm12.min.js", root)
    (root / "index.html").write_text("<script src=scorm12.min.js></script><body>")
    with browsers.served(root) as server:
        yield server.url


def launch(context, platform, upload, student, suspend_data="", **core):
    pupil = Pupil(context, platform)
    cmi = {
        "core": {"student_id": student, "student_name": "Appel, Ada", **core},
        "suspend_data": suspend_data,
    }
    pupil.page.evaluate(LAUNCH, [cmi, f"{upload}/index.html"])
    pupil.view = pupil.page.frame_locator("iframe")
    pupil.open("Ogen tellen")
    return pupil


def test_the_manifest_names_one_sco_and_every_file(site, tmp_path):
    archive = packed(without_python(site.root, tmp_path), "R&D <één>\0")
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    item, resource = manifest.find(".//{*}item"), manifest.find(".//{*}resource")
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert item.findtext("{*}title").startswith("R&D <één>")
    assert item.get("identifierref") == resource.get("identifier")
    assert b'adlcp:scormtype="sco" href="index.html"' in archive.read("imsmanifest.xml")
    assert {unquote(file.get("href")) for file in resource} == {*archive.namelist()} - {
        "imsmanifest.xml"
    }


def test_progress_is_reported_and_each_pupil_has_their_own_work(chromium, platform):
    with chromium.new_context() as computer:
        ada = launch(computer, platform, 1, "ada")
        ada.write(RIGHT)
        ada.click("Controleren")
        expect(ada.find(".success")).to_be_visible()
        kept, refused = ada.page.evaluate("[committed, refused]")
        core = kept["core"]
        assert (core["lesson_status"], core["exit"], refused) == ("incomplete", "suspend", [])
        assert 4 < float(core["score"]["raw"]) < 7  # One exercise of twenty.

        bas = launch(computer, platform, 2, "bas")
        expect(bas.editor).to_contain_text("Schrijf je programma")
        assert bas.page.evaluate("committed.core.score.raw") == "0"

        again = launch(computer, platform, 2, "ada", kept["suspend_data"])
        expect(again.editor).to_contain_text("Onderkant")
        again.click("Indienen")
        expect(again.find("[name=student]")).to_have_value("Ada Appel")

    with chromium.new_context() as home:
        ada = launch(home, platform, 2, "ada", kept["suspend_data"])
        assert ada.page.evaluate("committed.core.score") == core["score"]


def test_outside_its_platform_the_package_stores_nothing_and_says_so(chromium, platform):
    with chromium.new_context() as computer:
        pupil = Pupil(computer, f"{platform}2/index.html")
        expect(pupil.find(".banner.fault")).to_contain_text("weet niet wie je bent")
        assert pupil.page.evaluate("indexedDB.databases()") == []
