"""The real command and its page, in Chromium."""

import http.client
import os
import signal
import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest
from batch.classroom import Run
from browsers import PROGRAMS, barriers_in, launch
from marking.sitting import BAS, CLEO, DAAN, ELS, MARKUP, NO_U, WORK, serving, uploaded

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

PATIENCE = 90_000
pytestmark = [
    pytest.mark.skipif(not PROGRAMS["chromium"], reason="Chromium is not installed"),
    pytest.mark.skipif(sys.platform == "win32", reason="It takes signals"),
]


class Tab:
    """It also fails the test if the page raises an error, or asks for another address."""

    def __init__(self, browser, address, faults, scheme="light"):
        size = {"width": 1366, "height": 768}
        self.page = page = browser.new_page(viewport=size, color_scheme=scheme)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda it: it.url.startswith(address) or faults.append(it.url))
        page.goto(address)
        self.press()

    def press(self, *keys):
        """As fast as they can come. What stands in quotes is typed."""
        for key in keys:
            self.page.keyboard.type(key[1:-1]) if key[0] == "'" else self.page.keyboard.press(key)
        self.page.wait_for_selector(".saved[data-state=saved]")
        self.page.wait_for_selector("main[aria-busy=false]")

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, timeout=PATIENCE)

    def go_to(self, student):
        self.press("g", f"'{student[:8]}'", "Enter")
        self.shows(".name", student)


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield launch(playwright, "chromium")


@pytest.fixture
def open_tab(browser):
    faults = []
    yield lambda server, **options: Tab(browser, server.address, faults, **options)
    for context in browser.contexts:
        context.close()
    assert faults == []


def test_an_exam_from_the_download_through_two_markers_and_a_regrade_to_the_upload(
    exam, open_tab, tmp_path
):
    exam.grade()
    laptop, handed_back = exam.laptop(tmp_path / "laptop"), tmp_path / "marks-Bo.jsonl"
    with serving(laptop, "--as", "Bo", "--lang", "nl") as server:
        bo = open_tab(server, scheme="dark")
        bo.shows(".member", "1 van 3")
        bo.press("ArrowLeft", "ArrowDown", "ArrowUp", "ArrowRight")
        bo.shows(".member", "2 van 3")
        bo.go_to(DAAN)
        bo.press("x", "s", "'16,5'", "Enter")
        bo.shows(".sum", "16,5")
        bo.go_to(MARKUP)
        bo.shows(".listings", f"</script>{MARKUP}")
        bo.press("s", "ArrowDown", "ArrowDown", "'5'", "Enter", "c", f"'{MARKUP}'", "Enter")
        bo.shows(".comments", MARKUP)
        assert bo.page.locator("img").count() == 0
        assert barriers_in(bo.page) == []
        bo.press("w")
        with bo.page.expect_download() as download:
            bo.page.get_by_role("link", name="Bewaar mijn nakijkwerk").press("Enter")
        download.value.save_as(handed_back)
    assert "--merge" in server.said

    with serving(exam.out, "--as", "Ann") as server:
        ann = open_tab(server)
        ann.shows(".left-to-do", "5 groups, 7 files")
        ann.shows(".others", "the same, apart from names")
        ann.press("r", "'+3 Only the u is forgotten'", "Enter")
        ann.shows(".sum", "17")
        assert not (exam.out / "gradebook.csv").exists()
        ann.go_to(ELS)
        ann.shows(".suggestion .edits", "for letter in word:")
        ann.press("t", "r", "'-1 A colon is missing'")
        assert barriers_in(ann.page) == []
        ann.press("Enter")
        ann.shows(".sum", "19")
        ann.go_to("Femke Framboos")
        ann.press("t", "2", "u")
        ann.shows(".total", "10")
        ann.go_to("Gert Gember")
        ann.shows("[aria-current]", "Only repeats the examples")
        ann.press("t", "e", "1", "'+4'", "Enter", "w")
        ann.shows(".outcome", "ready to upload")
        assert uploaded(Run(0, "", "", exam.out))[BAS] == "18"

        ann.page.set_input_files("input[type=file]", handed_back)
        ann.shows(".outcome", "not written yet")
        assert barriers_in(ann.page) == []
        assert not (exam.out / "gradebook.csv").exists()
        ann.page.get_by_role("button", name="Settle 1 doubt").press("Enter")
        ann.shows(".settling", "The markers disagree")
        assert barriers_in(ann.page) == []
        ann.press("2")
        ann.shows(".total", "16.5")

        assert exam.hand_in(WORK | {CLEO: NO_U + "# Again\n"}).grade().status == 1
        ann.shows(".groups", "To settle: 1 file")
        ann.press("Enter")
        ann.shows(".settling", "This work has changed")
        ann.press("1")
        ann.shows(".left-to-do", "All failed work is marked")
    done = Run(server.returncode, server.said, "", exam.out)
    assert done.status == 0
    assert list(uploaded(done).values()) == ["20", "18", "18", "16.5", "19", "10", "0", "15", ""]
    (returned,) = (page for name, page in done.returned().items() if name.startswith(ELS))
    assert b"A colon is missing" in returned and b"19 of 20" in returned


def test_two_tabs_and_a_kill_lose_nothing_and_names_can_be_hidden(exam, open_tab):
    exam.grade()
    with serving(exam.out) as server:
        first, second = open_tab(server), open_tab(server)
        first.press("r", "'+2 Nearly'", "Enter")
        second.press("c", "'Mind the u'", "Enter")
        second.shows(".sum", "16")
        first.page.bring_to_front()
        first.shows(".comments", "Mind the u")
        first.page.route("**/api/near?*", lambda route: route.fulfill(status=500))
        first.go_to(ELS)
        first.shows(".choices", "The search for near misses failed")
        first.page.unroute_all()
        first.go_to(BAS)
        first.press("n")
        assert "banaan" not in first.page.content().lower()
        first.page.reload()
        first.press()
        first.press("u")
        first.shows("[role=alert]", "another tab")
        first.press("f")
        os.kill(server.pid, signal.SIGKILL)
        first.page.keyboard.press("1")
        first.shows("[role=alert]", "nothing more is saved")
        first.shows(".total", "20")
    done = exam.grade()
    assert [uploaded(done)[name] for name in (BAS, CLEO, DAAN)] == ["20"] * 3
    assert "Nearly" in done.feedback(CLEO) and "Mind the u" in done.feedback(CLEO)


def test_the_key_takes_the_most_cautious_near_miss_first(exam, open_tab):
    exam.hand_in({ELS: WORK[ELS].replace("count = 0", "count = 1")}).grade()
    with serving(exam.out) as server:
        tab = open_tab(server)
        for score in ("10", "20"):
            tab.press("t")
            tab.shows(".total", score)
            assert tab.page.locator(".taken").count() == 1
        tab.press("u", "u")
        tab.shows(".left-to-do", "1 group")


def test_the_server_is_on_loopback_and_answers_only_its_own_page(exam, tmp_path):
    with serving(laptop := exam.laptop(tmp_path / "laptop")) as server:
        own = urlsplit(server.address)

        def status(path, body=None, **headers):
            connection = http.client.HTTPConnection(own.hostname, own.port)
            headers = {"Content-Type": "application/json", **headers}
            connection.request("POST" if body else "GET", path, body, headers)
            return connection.getresponse().status

        sockets = psutil.Process(server.pid).net_connections()
        assert {(it.family, it.laddr.ip) for it in sockets} == {(socket.AF_INET, "127.0.0.1")}
        pile, edit = f"{own.path}api/pile", f"{own.path}api/edit"
        assert status(pile) == status(pile, Origin=f"http://{own.netloc}") == 200
        for path in ("/", "/api/pile", "/main.js", pile.replace(own.path, own.path[:-2] + "/")):
            assert status(path) == 403
        for host in ("school.example", f"school.example:{own.port}", "127.0.0.1:1"):
            assert status(pile, Host=host) == 403
        step = '{"do": "define", "pieces": [], "seen": 0, "name": null, "item": {"words": "a", "points": %s}}'
        for origin in ("http://school.example", "null", "http://127.0.0.1:1"):
            assert status(pile, Origin=origin) == status(edit, step % 1, Origin=origin) == 403
        assert status(f"{own.path}../results.jsonl") == status(f"{own.path}grades.csv") == 404
        for wrong in (step % "NaN", step % '"1"', "[1]", '{"do": "_set", "pieces": [], "seen": 0}'):
            assert status(edit, wrong) == 409
        assert not (laptop / "marks").exists()
        assert status(edit, step % 1) == 200
