"""Measures the site in real browsers, from a plain file server under a sub-path.

    python tests/benchmarks/browser.py verdicts FOLDER...   labelled files, and our references
    python tests/benchmarks/browser.py dodona CLONES --list EXERCISES.tsv [--count 50]
    python tests/benchmarks/browser.py visits               time to the editor, and bytes sent
    python tests/benchmarks/browser.py speed [--count 200]  against `grader check 2`, and memory

A FOLDER holds an `expected.tsv`, whose column `file` has paths that start with an exercise's
number. CLONES and the list are as for dodona.py. `--browser` takes chromium or firefox alone.
"""

import argparse
import csv
import json
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
import browsers
from harness import PROJECT, check, run_grader

from grader.course import locate
from grader.course.decoding import decode, read_text
from grader.course.dodona.repository import INHERITED
from grader.course.native.references import reference_files
from grader.feedback.result import to_json

PATH, TWO = "school/python", "02_kleine_straat"


def build(folder, *options):
    run = run_grader("site", folder, "--lang", "en", *options, timeout=3600)
    assert run.returncode == 0, run.stderr
    print(*(line for line in run.stderr.splitlines() if "this once" not in line), sep="\n")


def gist(result):
    checks = [
        (own["name"], own["status"], own["diagnosis"], own["line"]) for own in result["checks"]
    ]
    return json.loads(json.dumps([result["status"], result["score"], checks]))


def passing(engine, site, root):
    """How many references pass, of those that pass `grader check`. Each other one is named."""
    listed = json.loads((site / "course.json").read_bytes())["exercises"]
    usable = {exercise["name"] for exercise in listed if not exercise["unavailable"]}
    passed = sound = 0
    for exercise in locate.exercises(locate.find_course(root)):
        name, files = exercise.name, reference_files(exercise, ())
        texts = {file: decode(content)[0] for file, content in files.items()}
        result = engine.call("check", name, texts) if name in usable else {"status": "not there"}
        if result["status"] == "passed":
            passed, sound = passed + 1, sound + 1
        elif name in usable and gist(result) == gist(to_json(check(files, name, root))):
            print(f"  {name}: not counted, as it fails `grader check` in the same way")
        else:
            sound += 1
            print(f"  {name}: {result['status']} {result.get('message', '')}")
    return passed, sound


def verdicts(options, www, server, launched):
    build(www / PATH, "--all")
    course, expected = locate.find_course(PROJECT), {}
    for folder in options.folders:
        rows = csv.DictReader(read_text(folder / "expected.tsv").splitlines(), delimiter="\t")
        for path in [folder / row["file"] for row in rows][: options.count]:
            name = locate.find_exercise(course, path.parent.name).name
            expected[path] = name, gist(to_json(check(path.read_bytes(), name)))
    for kind, browser in launched():
        engine, same = browsers.Engine(browser.new_page(), www / PATH, f"{server.url}{PATH}/"), 0
        for path, (name, native) in expected.items():
            found = gist(engine.call("check", name, read_text(path)))
            same += found == native
            if found != native:
                print(f"  {path}\n    here:  {native}\n    there: {found}")
        print(
            f"{kind}: {same} of {len(expected)} files get the score, diagnoses and lines of `check`"
        )
        print("{}: {} of {} references pass".format(kind, *passing(engine, www / PATH, PROJECT)))


def dodona(options, www, server, launched):
    """The sample is copied into one repository, with the settings that each inherits."""
    rows = list(csv.DictReader(read_text(options.list).splitlines(), delimiter="\t"))
    sample = www.parent / "sample"
    for row in random.Random(0).sample(rows, options.count or 50):
        folder = Path(row["repo"].split("/")[1], row["exercise"])
        shutil.copytree(options.folders[0] / folder, sample / folder)
        for inherited in (above / INHERITED for above in folder.parents):
            if (options.folders[0] / inherited).exists():
                shutil.copy(options.folders[0] / inherited, sample / inherited)
    build(www / PATH, "--course", sample)
    for kind, browser in launched():
        engine = browsers.Engine(browser.new_page(), www / PATH, f"{server.url}{PATH}/")
        print(
            "{}: {} of {} sample solutions pass".format(kind, *passing(engine, www / PATH, sample))
        )


def visits(options, www, server, launched):
    build(www / PATH, "--all")
    for kind, browser in launched():
        context = browser.new_context()
        for visit in ("first", "second"):
            page = context.new_page()
            server.sent.clear()
            began = time.monotonic()
            page.goto(f"{server.url}{PATH}/#/{TWO}", wait_until="commit")
            page.locator(".cm-content[contenteditable=true]").first.wait_for()
            page.locator("pre", has_text=">>>").first.wait_for()
            usable = time.monotonic() - began
            page.get_by_role("button", name="Controleren").first.click()
            page.get_by_text("Nog niet begonnen").first.wait_for(timeout=120_000)
            verdict = time.monotonic() - began
            sent = sum(size for _, size in server.sent) / 1e6
            time.sleep(5)
            in_all = sum(size for _, size in server.sent) / 1e6
            print(
                f"{kind}, {visit} visit: usable in {usable:.2f} s, a verdict in {verdict:.1f} s, {sent:.2f} MB by then, and {in_all:.2f} MB in all"
            )
            page.close()


def speed(options, www, server, launched):
    build(www / PATH, "--all")
    folder = PROJECT / "solutions" / TWO
    programs = [folder / "kleine_straat.py", *sorted(folder.glob("wrong/*.py"))]
    native = {
        path: min(seconds(run_grader, "check", 2, path) for _ in range(5)) for path in programs
    }
    for kind, browser in launched():
        page = browser.new_page()
        idle = memory()
        engine = browsers.Engine(page, www / PATH, f"{server.url}{PATH}/")
        times, peak = defaultdict(list), 0
        for turn in range(options.count or 200):
            path = programs[turn % len(programs)]
            times[path].append(seconds(engine.call, "check", TWO, f"{read_text(path)}# {turn}\n"))
            peak = max(peak, memory()) if turn % 10 == 9 else peak
        for path, taken in times.items():
            usual = statistics.median(taken)
            print(
                f"{kind}, {path.name}: {usual:.3f} s (first {taken[0]:.3f}), {usual / native[path]:.1f} times {native[path]:.3f} s"
            )
        print(
            f"{kind}: at most {peak - idle:.0f} MB on top of the {idle:.0f} MB of a browser with an empty page"
        )


def seconds(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


def memory():
    """Of the browser's processes, in MB, with what they share counted once."""
    (driver,) = psutil.Process().children()
    own = driver.children(recursive=True)
    return sum(child.memory_full_info().pss for child in own) / 1e6


def main():
    figures = {figure.__name__: figure for figure in (verdicts, dodona, visits, speed)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("figure", choices=figures)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--list", type=Path)
    parser.add_argument("--count", type=int)
    parser.add_argument("--browser", choices=browsers.PROGRAMS)
    options = parser.parse_args()

    def launched():
        with sync_playwright() as playwright:
            for kind in [options.browser] if options.browser else browsers.PROGRAMS:
                yield kind, (browser := browsers.launch(playwright, kind))
                browser.close()

    with tempfile.TemporaryDirectory() as folder, browsers.served(Path(folder, "www")) as server:
        figures[options.figure](options, Path(folder, "www"), server, launched)


if __name__ == "__main__":
    main()
