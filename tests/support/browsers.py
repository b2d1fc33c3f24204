"""Real Chromium and Firefox behind Playwright's one API, and sites for them to open."""

import contextlib
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from grader.supplies.cache import Cache
from grader.supplies.scripts import bundle, npm_package

PROGRAMS = {
    "chromium": shutil.which("chromium"),
    "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
}
# With these, neither calls any other host.
_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
_CHROMIUM += ["--disable-component-update", "--disable-sync"]
# Each new window would load two pages for its address bar, which takes a second.
_CHROMIUM += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"]
# With no graphics card, a spinner takes its share of a core for as long as a test waits.
_CHROMIUM += ["--force-prefers-reduced-motion"]
_FIREFOX = {"network.dns.disabled": True, "ui.prefersReducedMotion": 1}
_DRIVER = """
import { createEngine } from "./engine.js";
const course = await (await fetch("course.json")).json();
window.states = [];
window.engine = createEngine(course, (state) => states.push(state));
window.work = (name, files, language = "en") => {
  const exercise = course.exercises.find((own) => own.name === name);
  files = typeof files === "string" ? { [exercise.stubs[0].name]: files } : files;
  return { exercise, language, files: Object.entries(files).map(([name, text]) => ({ name, text })) };
};
window.terminal = (lines) => {
  window.shown = "";
  const ask = () => lines.length ? Promise.resolve(lines.shift()) : new Promise(() => window.asks = true);
  return { write: (text) => shown += text, ask: () => ask().then((line) => (shown += `${line}\\n`, line)) };
};
window.loaded = engine.load();
"""


def launch(playwright, name):
    """Firefox is the system's own, which Playwright drives by WebDriver BiDi."""
    if name == "chromium":
        return playwright.chromium.launch(executable_path=PROGRAMS[name], args=_CHROMIUM)
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=PROGRAMS[name], firefox_user_prefs=_FIREFOX
    )


def barriers_in(page):
    """The serious findings of axe-core."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((npm_package(Cache(), "axe-core") / "axe.min.js").read_text("utf-8"))
    script = "axe.run({iframes: false, preload: false, resultTypes: ['violations']})"
    found = page.evaluate(f"{script}.then((report) => report.violations)")
    serious = (rule for rule in found if rule["impact"] in ("serious", "critical"))
    return [(rule["id"], node["html"]) for rule in serious for node in rule["nodes"]]


class Server(ThreadingHTTPServer):
    """As `python -m http.server`, on loopback. It notes each path with the bytes that it sent."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url, self.sent, self.is_down = f"http://127.0.0.1:{self.server_port}/", [], False

    def handle_error(self, request, address):
        """A page that is closed breaks off its downloads."""


class _Handler(SimpleHTTPRequestHandler):
    def handle(self):
        if not self.server.is_down:
            super().handle()

    def log_request(self, code="-", size="-"):
        path = self.translate_path(self.path)
        is_sent = code == 200 and os.path.isfile(path)
        self.server.sent.append((self.path, os.path.getsize(path) if is_sent else 0))

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def served(folder):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Engine:
    """A site's engine without its visible page. `files` are a text, or texts by name."""

    def __init__(self, page, site, url):
        site = Path(site)
        shutil.copy(bundle(Cache(), "engine/engine.ts") / "engine.js", site)
        (site / "driver.js").write_text(_DRIVER)
        index = (site / "index.html").read_text("utf-8").replace('"page.js', '"driver.js')
        (site / "driver.html").write_text(index, "utf-8")
        self.page = page
        page.goto(f"{url}driver.html")
        self.until("window.loaded")
        assert page.evaluate("loaded.then(() => states.at(-1))") == {"kind": "ready"}

    def until(self, condition):
        """Playwright's own way to wait needs `eval`, which the page forbids."""
        look = f"const look = () => ({condition}) ? done() : setTimeout(look, 20); look();"
        self.page.evaluate(f"() => new Promise((done) => {{ {look} }})")

    def call(self, method, exercise, files, *more, language="en"):
        script = "([method, given, more]) => engine[method](work(...given), ...more)"
        return self.page.evaluate(script, [method, [exercise, files, language], list(more)])

    def run(self, exercise, files, typed=(), source=None):
        """How it ends, with all that was `shown`. With a `source`, that is typed at the prompt."""
        script = """async ([given, typed, source]) => {
            const [own, screen] = [work(...given), terminal(typed)];
            const ending = await (source ? engine.evaluate(own, source, screen) : engine.run(own, screen));
            return { ...ending, shown };
        }"""
        return self.page.evaluate(script, [[exercise, files], list(typed), source])
