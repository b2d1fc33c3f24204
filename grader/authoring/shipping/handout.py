"""The students' copy of a course: its exercises, and what surrounds them."""

from functools import partial
from pathlib import Path

from grader.authoring import dodona
from grader.authoring.files import Files, filled, repository_files
from grader.authoring.shipping import copies, exam, installation, requirements, selection
from grader.authoring.shipping.requirements import REQUIREMENTS
from grader.authoring.shipping.selection import Selection
from grader.authoring.shipping.update import Contents, update
from grader.course.errors import UserError, shown_path
from grader.course.model import LANGUAGES, Course, Exercise, in_language
from grader.execution.workers import Workers
from grader.words import Phrase


def hand_out(
    course: Course, root: Path, asked: Selection, url: str | None, language: str, workers: Workers
) -> tuple[list[Phrase], list[Phrase]]:
    """Writes or updates `root`. Returns what was done, and what had to stay behind."""
    copies.refuse_destination(course, root)
    earlier = selection.earlier_handout(course, root)
    if earlier and copies.SITE_INDEX in earlier.digests:
        raise UserError(Phrase("shipping.is-site", path=root))
    course = exam.as_earlier(course, root, earlier)
    is_there = partial(selection.is_handed_out, root=root)
    chosen, sets = shipment = selection.for_update(course, [asked], earlier, is_there)
    packages, said = requirements.of_course(course)
    present = requirements.text_of(root / REQUIREMENTS)
    installing = installation.for_students(packages, url, present)
    faults: list[Phrase] = []
    if course.is_imported:
        files, chosen, faults = dodona.handout_files(chosen, workers)
    else:
        files = copies.public_files(course, chosen, sets, workers)
        practised = () if course.is_exam else chosen
        unnamed = (path for exercise in practised for path in copies.unnamed_files(exercise, files))
        said += [Phrase("shipping.unnamed", path=shown_path(path)) for path in unnamed]
    surroundings = _surroundings(course, chosen[0], language)
    stubs = (copies.place_of(course, path) for own in chosen for path in copies.stubs_of(own))
    contents = Contents(
        files | surroundings | installing,
        editable={*stubs, *surroundings, REQUIREMENTS},
        folders=(*map(copies.exercise_folder, chosen), installation.TOOLS),
        merged=[REQUIREMENTS] if requirements.grader_line(present) else [],
    )
    manifest = selection.manifest_for(course, shipment, asked, earlier)
    changes = update(root, contents, earlier, manifest)
    holds = Phrase("shipping.holds", path=root, count=len(chosen))
    said += [Phrase("shipping.exam")] if course.is_exam else []
    return [*changes, holds, *said, *selection.kept_private(course, shipment)], faults


def _surroundings(course: Course, first: Exercise, language: str) -> Files:
    """The CI files, and a README in each language."""
    readmes = {own: "README.md" if own == language else f"README.{own}.md" for own in LANGUAGES}
    values = {
        "titles": {own: " ".join(in_language(course.titles, own).split()) for own in LANGUAGES},
        "readmes": readmes,
        "exam": course.is_exam,
        "folder": copies.course_folder(course),
        "handle": first.handle,
        "stub": copies.place_of(course, first.stub),
    }
    texts = {name: filled(f"student/README.{own}.md", **values) for own, name in readmes.items()}
    return texts | repository_files("student")
