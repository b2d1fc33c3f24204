"""The students' copy of a course: its exercises, and what surrounds them."""

from pathlib import Path

from grader.authoring import dodona
from grader.authoring.files import Files, filled, repository_files
from grader.authoring.shipping import copies, installation, requirements
from grader.authoring.shipping.requirements import REQUIREMENTS
from grader.authoring.shipping.selection import Selection, Shipment, earlier_handout, for_handout
from grader.authoring.shipping.update import Contents, Manifest, update
from grader.course import locate
from grader.course.errors import shown_path
from grader.course.model import LANGUAGES, Course, Exercise, in_language
from grader.execution.workers import Workers
from grader.words import Phrase


def hand_out(
    course: Course, root: Path, asked: Selection, url: str | None, language: str, workers: Workers
) -> tuple[list[Phrase], list[Phrase]]:
    """Writes or updates `root`. Returns what was done, and what had to stay behind."""
    copies.refuse_destination(course, root)
    earlier = earlier_handout(course, root)
    chosen, sets = shipment = for_handout(course, root, asked, earlier)
    packages, said = requirements.of_course(course)
    present = requirements.text_of(root / REQUIREMENTS)
    installing = installation.for_students(packages, url, present)
    faults: list[Phrase] = []
    if course.is_imported:
        files, chosen, faults = dodona.handout_files(chosen, workers)
    else:
        files = copies.public_files(course, chosen, sets, workers)
        unnamed = (path for exercise in chosen for path in copies.unnamed_files(exercise, files))
        said += [Phrase("shipping.unnamed", path=shown_path(path)) for path in unnamed]
    surroundings = _surroundings(course, chosen[0], language)
    stubs = (copies.place_of(course, path) for own in chosen for path in copies.stubs_of(own))
    contents = Contents(
        files | surroundings | installing,
        editable={*stubs, *surroundings, REQUIREMENTS},
        folders=(*map(copies.exercise_folder, chosen), installation.TOOLS),
        merged=[REQUIREMENTS] if requirements.grader_line(present) else [],
    )
    by_set = asked.set_name is not None or bool(earlier and earlier.by_set and not asked.everything)
    manifest = Manifest({}, tuple(known.name for known in sets), by_set)
    changes = update(root, contents, earlier, manifest)
    holds = Phrase("shipping.holds", path=root, count=len(chosen))
    return [*changes, holds, *said, *_kept_private(course, shipment)], faults


def _kept_private(course: Course, shipment: Shipment) -> list[Phrase]:
    sets = [known for known in course.term.sets if known not in shipment.sets]
    named = {name for known in sets for name in locate.weights_of(course, known)}
    named.update(exercise.name for exercise in shipment.exercises)
    names = [known.name for known in sets]
    names += [own.name for own in locate.exercises(course) if own.name not in named]
    return [Phrase("shipping.private", names=", ".join(names))] if names else []


def _surroundings(course: Course, first: Exercise, language: str) -> Files:
    """The CI files, and a README in each language."""
    readmes = {own: "README.md" if own == language else f"README.{own}.md" for own in LANGUAGES}
    values = {
        "titles": {own: " ".join(in_language(course.titles, own).split()) for own in LANGUAGES},
        "readmes": readmes,
        "handle": first.handle,
        "stub": copies.place_of(course, first.stub),
    }
    texts = {name: filled(f"student/README.{own}.md", **values) for own, name in readmes.items()}
    return texts | repository_files("student")
