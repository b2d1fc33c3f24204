"""The students' copy of a course: its exercises, and what surrounds them."""

from pathlib import Path

from grader.authoring.files import Files, filled, repository_files
from grader.authoring.shipping import copies, installation, requirements
from grader.authoring.shipping.destination import Destination
from grader.authoring.shipping.requirements import REQUIREMENTS
from grader.authoring.shipping.selection import Selection
from grader.authoring.shipping.update import Contents
from grader.course.errors import shown_path
from grader.course.model import LANGUAGES, Course, Exercise, in_language
from grader.execution.workers import Workers
from grader.words import Phrase


def hand_out(
    course: Course, root: Path, asked: Selection, url: str | None, language: str, workers: Workers
) -> tuple[list[Phrase], list[Phrase]]:
    """Writes or updates `root`. Returns what was done, and what had to stay behind."""
    destination = Destination(course, root)
    course, shipment = destination.course, destination.shipment([asked], destination.holds)
    packages, said = requirements.of_course(course)
    present = requirements.text_of(root / REQUIREMENTS)
    installing = installation.for_students(packages, url, present)
    files, chosen, faults = copies.public_files(course, shipment, workers)
    for exercise in () if course.is_exam or course.is_imported else chosen:
        unnamed = copies.unnamed_files(exercise, files)
        said += [Phrase("shipping.unnamed", path=shown_path(path)) for path in unnamed]
    surroundings = _surroundings(course, chosen[0], language)
    stubs = (
        copies.place_of(course, path) for exercise in chosen for path in copies.stubs_of(exercise)
    )
    contents = Contents(
        files | surroundings | installing,
        editable={*stubs, *surroundings, REQUIREMENTS},
        folders=(
            *(copies.place_of(course, exercise.folder) for exercise in chosen),
            installation.TOOLS,
        ),
        merged=[REQUIREMENTS] if requirements.grader_line(present) else [],
    )
    changes = destination.update(contents, shipment)
    holds = Phrase("shipping.holds", path=root, count=len(chosen))
    return [*changes, holds, *said, *destination.remarks(shipment)], faults


def _surroundings(course: Course, first: Exercise, language: str) -> Files:
    """The CI files, and a README in each language."""
    readmes = {code: "README.md" if code == language else f"README.{code}.md" for code in LANGUAGES}
    values = {
        "titles": {
            language: " ".join(in_language(course.titles, language).split())
            for language in LANGUAGES
        },
        "readmes": readmes,
        "exam": course.is_exam,
        "folder": copies.course_folder(course),
        "handle": first.handle,
        "stub": copies.place_of(course, first.stub),
    }
    texts = {name: filled(f"student/README.{code}.md", **values) for code, name in readmes.items()}
    return texts | repository_files("student")
