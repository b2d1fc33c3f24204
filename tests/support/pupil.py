"""A pupil at the page, and sites for them that are cheap to open."""

import json
import os
import shutil
import time

from browsers import barriers_in
from playwright.sync_api import expect

PATIENCE = 180_000
_NOTE_DOWNLOAD = """() => {
    const [blobs, create] = [new Map(), URL.createObjectURL];
    URL.createObjectURL = (blob) => { const url = create(blob); blobs.set(url, blob); return url; };
    HTMLAnchorElement.prototype.click = function () {
        window.noted = async () => [this.download, [...await blobs.get(this.href).bytes()]];
    };
}"""
expect.set_options(timeout=PATIENCE)


class Pupil:
    """`view` is the page, or the frame that shows the site."""

    def __init__(self, context, url=None):
        context.set_default_timeout(PATIENCE)
        self.page = self.view = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        if url:
            self.page.goto(url)

    @property
    def editor(self):
        return self.view.locator("#file .cm-content")

    def find(self, selector):
        return self.view.locator(selector)

    def click(self, name, role="button"):
        self.view.get_by_role(role, name=name).last.click()

    def open(self, title):
        self.find("header .home").click()
        self.find(".sets").get_by_role("link", name=title).click()
        expect(self.find(".statement .prose").first).to_be_visible()

    def write(self, text):
        self.editor.click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def has_saved(self):
        expect(self.find(".saved")).to_have_attribute("aria-busy", "false")

    def close_dialog(self):
        self.click("Sluiten")
        expect(self.find("dialog")).to_have_count(0)

    def download(self, button, folder):
        if self.page.context.browser.browser_type.name == "firefox":
            return self._download_unannounced(button, folder)
        with self.page.expect_download() as started:
            self.click(button)
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def _download_unannounced(self, button, folder):
        """Firefox saves the file, but Playwright does not hear of it."""
        self.page.evaluate(_NOTE_DOWNLOAD)
        self.click(button)
        name, content = self.page.evaluate("noted()")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(content))
        return folder / name

    def bring(self, path):
        """Opens a file of work, and gives what the page says of it."""
        self.click("Mijn werk")
        self.find("input[type=file]").set_input_files(path)
        return self.find("dialog .notice").inner_text()

    def barriers(self):
        return barriers_in(self.view)


def without_python(site, folder):
    """A copy of the site that lacks the runtime, which most of the page does not need."""
    course = json.loads((site / "course.json").read_bytes())
    details = (exercise["details"]["url"] for exercise in course["exercises"])
    for name in ("index.html", "page.js", "page.css", "course.json", *details):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(site / name, folder / name)
    return folder


def update(folder, exercise=None, **changes):
    """As a teacher's next `grader site` would: of the course, or of one exercise."""
    course = json.loads((folder / "course.json").read_bytes())
    owner = next((own for own in course["exercises"] if own["name"] == exercise), course)
    owner.update(changes)
    for listed in course["sets"] if exercise else ():
        listed["exercises"] = [
            owner["name"] if name == exercise else name for name in listed["exercises"]
        ]
    later = max((folder / "course.json").stat().st_mtime, time.time()) + 2
    (folder / "course.json").write_text(json.dumps(course))
    os.utime(folder / "course.json", (later, later))  # A server tells changes by whole seconds.
    return owner
