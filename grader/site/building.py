"""Builds a site whole in memory, and only then writes it."""

import contextlib
import json
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from rich.console import Console
from rich.progress import track

from grader import pipeline
from grader.authoring.files import Files, write_new
from grader.authoring.shipping import copies
from grader.authoring.shipping.destination import SITE_INDEX, Destination
from grader.authoring.shipping.selection import Selection, Shipment
from grader.authoring.shipping.update import Contents
from grader.course import locate
from grader.course.decoding import write_whole
from grader.course.errors import UserError
from grader.course.filenames import CHECKS
from grader.course.model import Course, Suite, in_language
from grader.execution.workers import Workers
from grader.hosts.deno.host import DenoHost
from grader.site import exercises, scorm
from grader.site.assets import FOLDER, Assets, as_json, digest_of
from grader.site.browser.work import PageData
from grader.site.obstacles import add_requirements, obstacle_to
from grader.site.page import INDEX, page_files
from grader.site.runtime import Supplier
from grader.site.statements import Renderer
from grader.supplies.cache import Cache
from grader.words import Phrase, for_page

VERSION = 1
T = TypeVar("T")


class SiteOrder(NamedTuple):
    """What the command line asks for."""

    root: Path
    asked: Sequence[Selection]
    scorm: Path | None = None


def build_site(
    course: Course, order: SiteOrder, cache: Cache, workers: Workers
) -> tuple[list[Phrase], list[Phrase]]:
    """Writes or updates the site. Returns what was done, and what does not work there."""
    root, destination = order.root, Destination(course, order.root, SITE_INDEX)
    if order.scorm and order.scorm.exists() and not _is_scorm(order.scorm):
        raise UserError(Phrase("site.other-zip", path=order.scorm))
    title = in_language(course.titles, course.language)
    identity, there = _earlier_site(root, title)
    shipment = destination.shipment(order.asked, lambda exercise: exercise.name in there)
    files, count, warnings = _site(destination.course, shipment, identity, cache, workers)
    package = order.scorm and scorm.pack(files, title, identity)
    changes = destination.update(Contents(files, editable=(), folders=(FOLDER,)), shipment)
    said = [change for change in changes if change.key == "shipping.backed-up"]
    said += [Phrase("site.holds", path=root, count=count)]
    if order.scorm and package:
        order.scorm.parent.mkdir(parents=True, exist_ok=True)
        write_whole(order.scorm, package)
        said.append(Phrase("site.scorm", path=order.scorm))
    return [*said, *destination.remarks(shipment)], warnings


def _site(
    course: Course, shipment: Shipment, identity: str, cache: Cache, workers: Workers
) -> tuple[Files, int, list[Phrase]]:
    """Its files in the order to write them in, and how many exercises it has."""
    assets = Assets()
    page, code = page_files(course, cache)
    supplier = Supplier(cache, assets)
    described, sets, warnings = _course(course, shipment, supplier, assets, workers)
    libraries = {
        asset["url"]: asset for library in supplier.libraries.values() for asset in library
    }
    stock = {
        "course": [
            {"url": url, "bytes": len(assets.files[url])}
            for url in sorted(assets.files.keys() - libraries.keys())
        ],
        "page": [INDEX, "page.js", "page.css", SITE_INDEX],
        "libraries": sorted(libraries.values(), key=lambda asset: (asset["bytes"], asset["url"])),
    }
    fields = {
        "version": VERSION,
        "id": identity,
        "title": exercises.translated(course.titles),
        "language": course.language,
        "exam": course.is_exam,
        "sets": sets,
        "exercises": described,
        "words": for_page("page", "result", "engine"),
        "runtime": {**supplier.interpreter, "libraries": dict(sorted(supplier.libraries.items()))},
        "stock": assets.add_json(stock),
        "code": code,
    }
    index = as_json({**fields, "build": digest_of(as_json(fields))})
    return {**assets.files, **page, SITE_INDEX: index}, len(described), warnings


def _course(
    course: Course, shipment: Shipment, supplier: Supplier, assets: Assets, workers: Workers
) -> tuple[list[PageData], list[PageData], list[Phrase]]:
    """All is read from a handout's copy, so a site can hold no more than a handout does."""
    files, chosen, warnings = copies.public_files(course, shipment, workers)
    add_requirements(course, supplier)
    wasm = Workers([course.root], host=DenoHost(supplier.cache.language))
    with tempfile.TemporaryDirectory() as folder, wasm:
        write_new(root := Path(folder).resolve() / course.root.name, files)
        copy = locate.find_course(root)
        by_name = {exercise.name: exercise for exercise in locate.exercises(copy)}
        copied = [by_name[exercise.name] for exercise in chosen]
        renderer, described = Renderer(copied, assets), []
        for original, exercise in _counted(list(zip(chosen, copied, strict=True))):
            suite = _without_paths(pipeline.suite_for(exercise, workers))
            obstacle = obstacle_to(original, suite, supplier, workers, wasm)
            warnings += [obstacle.for_teacher] if obstacle else []
            for_pupil = obstacle and obstacle.for_pupil
            described.append(exercises.described(exercise, suite, for_pupil, renderer, assets))
        return described, exercises.sets_of(copy, copied), warnings


def _counted(items: list[T]) -> Iterable[T]:
    """With a bar on a terminal."""
    terminal = Console(stderr=True)
    return track(items, "", console=terminal, transient=True, disable=not terminal.is_terminal)


def _without_paths(suite: Suite) -> Suite:
    declarations = suite.declarations and suite.declarations._replace(path=CHECKS)
    return suite._replace(declarations=declarations)


def _earlier_site(root: Path, title: str) -> tuple[str, set[str]]:
    """The name by which a platform knows it, and its exercises. The manifest has only its sets."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        index = json.loads((root / SITE_INDEX).read_bytes())
        return str(index["id"]), {entry["name"] for entry in index["exercises"]}
    return title, set()


def _is_scorm(path: Path) -> bool:
    """Whether this command made it."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return {"imsmanifest.xml", SITE_INDEX}.issubset(archive.namelist())
