"""Times the page of `grader mark` on a class of 1,000, in Chromium.

    python tests/benchmarks/speed_marking.py HOME DATA [--students N] [--exercises N]

HOME is a scratch folder; a class that was graded there is used again. DATA is the unpacked
`data.zip` of github.com/githubhuyang/refactory. Half of the files are wrong ones. Near misses are
being worked out all the while, as they are in a first sitting.
"""

import argparse
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

COURSE = Path(__file__).parent / "nus"
GRADER = [sys.executable, "-m", "grader"]
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
# From the key until the frame after the one that shows its file, with any mark saved.
TIMED = """async (key) => {
  const start = performance.now(), frame = () => new Promise(requestAnimationFrame);
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  do await frame();
  while (!document.querySelector("main[aria-busy=false]") || !document.querySelector("[data-state=saved]"));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}"""
KEYS = {
    "ArrowRight": "next file of the largest group",
    "1": "an item for the largest group",
    "Enter": "mark a group, and show the next",
    "ArrowDown": "next group",
}


def grade_a_class(home, data, students, exercises):
    course, chance = shutil.copytree(COURSE, home / "course"), random.Random(0)
    for number, folder in enumerate(sorted((course / "solutions").iterdir())[:exercises], 1):
        code = data / f"question_{number}" / "code"
        wrong, right = (sorted((code / kind).glob("*.py")) for kind in ("wrong", "correct"))
        for kind in (wrong, right):
            chance.shuffle(kind)
        for student in range(students):
            kind, own = (wrong, right)[student % 2], home / "class" / f"Student {student}"
            own.mkdir(parents=True, exist_ok=True)
            shutil.copy(kind[student // 2 % len(kind)], own / f"{folder.name[2:]}.py")
    options = ["--course", course, "--out", home / "graded", "--keep-guesses"]
    subprocess.run([*GRADER, "grade", home / "class", *options], check=True, capture_output=True)


def sitting(page, out):
    start = time.perf_counter()
    with subprocess.Popen([*GRADER, "mark", out], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            serving = time.perf_counter()
            page.goto(address)
            page.wait_for_selector("main[aria-busy=false] .cm-line")
            shown = time.perf_counter()
            yield serving - start, shown - serving
        finally:
            server.terminate()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("home", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--exercises", type=int, default=3)
    options = parser.parse_args()
    home = options.home.resolve()
    if not (home / "graded").exists():
        grade_a_class(home, options.data, options.students, options.exercises)
    (home / "course" / "solutions" / "rubric.toml").write_text(
        '[[item]]\nwords = "Nearly"\npoints = 1\n'
    )
    shutil.rmtree(home / "out", ignore_errors=True)
    out = shutil.copytree(home / "graded", home / "out")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for _ in sitting(page, out):  # It bundles the page, once for each machine.
            print(page.inner_text(".left-to-do"))
        for title in ("unmarked", "partly marked"):
            for start, load in sitting(page, out):
                print(f"{title}: opens in {start + load:.2f} s, of which the page {load:.2f} s")
                for key, meaning in KEYS.items() if title == "unmarked" else ():
                    times = []
                    for _ in range(30):
                        page.wait_for_timeout(200)
                        times.append(page.evaluate(TIMED, key))
                    middle, worst = statistics.median(times), max(times)
                    print(f"  {meaning}: median {middle:.0f} ms, slowest {worst:.0f} ms")


if __name__ == "__main__":
    main()
