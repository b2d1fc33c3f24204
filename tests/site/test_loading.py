"""How a site gets to a pupil: once, then offline, then updated; or with a word on why not."""

import json
import shutil

import browsers
import pytest
from playwright.sync_api import expect
from pupil import PATIENCE

KEPT = "caches.match('course.json').then(async (kept) => kept ? (await kept.json()).build : null)"
COUNT = """caches.open(`grader ${location.pathname}`).then((store) => store.keys())
    .then((kept) => kept.filter(({ url }) => url.includes("/assets/")).length)"""
TASK = "#/04_ogen_tellen"


@pytest.fixture
def own(site, tmp_path):
    """A copy of the site, and its server."""
    root = shutil.copytree(site.root, tmp_path / "a b/python")
    with browsers.served(tmp_path) as server:
        yield site._replace(root=root, url=f"{server.url}a%20b/python/", server=server)


def changed(root, **fields):
    index = json.loads((root / "course.json").read_bytes())
    (root / "course.json").write_text(json.dumps(index | fields))
    return index


def added(root, name, content):
    return {"url": f"assets/{name}", "bytes": (root / "assets" / name).write_bytes(content)}


def wait_for(page, script, value):
    for _ in range(PATIENCE // 250):
        if page.evaluate(script) == value:
            return
        page.wait_for_timeout(250)
    pytest.fail(f"{script} never gave {value}")


def wait_until_kept(page, build):
    wait_for(page, KEPT, build)
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")


def check(page):
    page.get_by_role("button", name="Controleren").first.click()
    expect(page.get_by_text("Nog niet begonnen").first).to_be_visible(timeout=120_000)


def test_one_visit_is_enough_and_an_update_still_comes(browser, own):
    with browser.new_context() as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(own.url)
        wait_until_kept(page, changed(own.root)["build"])
        wait_for(page, COUNT, len([*own.root.glob("assets/*")]))
        assert 5e6 < sum(size for _, size in own.server.sent) < 17e6
        assert all(url.startswith((own.url, "blob:", "data:")) for url in asked)

        own.server.is_down = True
        page.goto("about:blank")
        page.goto(own.url + TASK)
        check(page)

        own.server.is_down = False
        own.server.sent.clear()
        changed(own.root, title={"nl": "Nieuwe titel", "en": "New"}, build="new")
        page.goto("about:blank")
        page.goto(own.url)
        expect(page.get_by_text("Nieuwe titel").first).to_be_visible()
        wait_until_kept(page, "new")
        runtime = changed(own.root)["runtime"]
        python = [runtime[part]["url"] for part in ("script", "wasm", "snapshot", "judge")]
        assert not any(path.endswith(tuple(python)) for path, _ in own.server.sent)


def test_a_site_beyond_the_usual_size_is_kept_whole_without_a_check_too(chromium, own):
    stock = json.loads((own.root / changed(own.root)["stock"]["url"]).read_bytes())
    large = added(own.root, "large.bin", bytes(2_000_000))
    listed = json.dumps(stock | {"libraries": [*stock["libraries"], large]})
    changed(own.root, stock=added(own.root, "stock.json", listed.encode()))
    with chromium.new_context() as context:
        (page := context.new_page()).goto(own.url)

        wait_for(page, "caches.match('assets/large.bin').then(Boolean)", True)


@pytest.mark.parametrize(
    "fault, words", [("gone", "De website is gewijzigd"), ("cut", "niet volledig aangekomen")]
)
def test_a_download_that_fails_is_said(chromium, own, fault, words):
    path = own.root / changed(own.root)["runtime"]["wasm"]["url"]
    path.unlink() if fault == "gone" else path.write_text("<h1>Log in first</h1>")
    with chromium.new_context() as context:
        (page := context.new_page()).goto(own.url + TASK)

        expect(page.get_by_text(words).first).to_be_visible(timeout=60_000)


def test_a_browser_without_webassembly_is_told_before_any_download(chromium, own):
    script = own.root / changed(own.root)["runtime"]["engine"]["url"]
    script.write_text(script.read_text().replace("WebAssembly", "NoAssembly_"))
    with chromium.new_context() as context:
        (page := context.new_page()).goto(own.url + TASK)

        expect(page.get_by_text("WebAssembly staat uit").first).to_be_visible(timeout=60_000)
    assert sum(size for _, size in own.server.sent) < 2e6


def test_a_page_that_cannot_start_says_why(chromium, own):
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto((own.root / "index.html").as_uri())
        expect(page.get_by_text("must come from a web server")).to_be_visible()

        (own.root / "page.js").write_text("syntax of ) the future")
        page.goto(own.url)
        expect(page.get_by_text("too old for the course")).to_be_visible()
