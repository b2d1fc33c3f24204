"""A folder that gets a copy of a course: a handout, a site or an autograder."""

from collections.abc import Callable, Sequence
from pathlib import Path

from grader.authoring.shipping.copies import course_folder, place_of
from grader.authoring.shipping.requirements import REQUIREMENTS
from grader.authoring.shipping.selection import Selection, Shipment, asked_for, distinct
from grader.authoring.shipping.update import Contents, Manifest, read_manifest, update
from grader.course import locate
from grader.course.dodona.repository import INHERITED
from grader.course.errors import UserError
from grader.course.filenames import RECORDING, SETTINGS, SOLUTIONS
from grader.course.model import Course, Exercise
from grader.course.native.settings import read_course
from grader.words import Phrase

SITE_INDEX, AUTOGRADER = "course.json", "autograder.py"
_KINDS = {SITE_INDEX: "site", AUTOGRADER: "autograder", None: "handout"}
"""By the file that only such a copy has."""


class Destination:
    """`mark` is that file. Raises UserError for a folder that holds anything of another kind."""

    def __init__(self, course: Course, root: Path, mark: str | None = None) -> None:
        place, own = root.resolve(), (course.folder, course.root / SOLUTIONS)
        if any(place.is_relative_to(folder) or folder.is_relative_to(place) for folder in own):
            raise UserError(Phrase("shipping.overlaps", path=root))
        if (place / SOLUTIONS).exists():
            raise UserError(Phrase("shipping.has-solutions", path=root))
        if course.is_exam and course.is_imported:
            raise UserError(Phrase("shipping.exam-dodona"))
        self.course, self.root = course, root
        self._earlier = earlier = read_manifest(root) or self._lost_manifest()
        if earlier:
            found = next(filter(earlier.digests.get, (SITE_INDEX, AUTOGRADER)), None)
            if found != mark:
                raise UserError(Phrase(f"shipping.is-{_KINDS[found]}", path=root))
            if course.is_exam and not earlier.is_exam:
                raise UserError(Phrase("shipping.exam-in-practice", path=root))
            # An exam's folder stays one, or a forgotten option would publish the answers.
            self.course = course._replace(is_exam=earlier.is_exam)

    def holds(self, exercise: Exercise) -> bool:
        """As a handout does."""
        return (self.root / place_of(self.course, exercise.folder) / RECORDING).exists()

    def shipment(
        self, asked: Sequence[Selection], is_there: Callable[[Exercise], bool]
    ) -> Shipment:
        """What it holds already, and what is asked for."""
        course, earlier = self.course, self._earlier or Manifest({})
        is_by_choice = self._earlier and (course.term.sets or earlier.by_set)
        adds_nothing = is_by_choice and list(asked) == [Selection()]
        new = [] if adds_nothing else [asked_for(course, part) for part in asked]
        names = {*earlier.sets, *(known.name for part in new for known in part.sets)}
        sets = [known for known in course.term.sets if known.name in names]
        exercises = [member for known in sets for member in locate.members(course, known)]
        exercises += [exercise for part in new for exercise in part.exercises]
        exercises += filter(is_there, locate.selection(course, None)) if self._earlier else ()
        by_set = any(part.by_set for part in new) or (earlier.by_set and not asked[0].everything)
        if not exercises:
            return asked_for(course, asked[0])._replace(by_set=by_set)
        return Shipment(distinct(exercises), sets, by_set)

    def update(self, contents: Contents, shipment: Shipment) -> list[Phrase]:
        """Returns what changed."""
        sets = tuple(known.name for known in shipment.sets)
        manifest = Manifest({}, sets, shipment.by_set, self.course.is_exam)
        return update(self.root, contents, self._earlier, manifest)

    def remarks(self, shipment: Shipment) -> list[Phrase]:
        """Whether it is an exam, and what stays private."""
        course = self.course
        sets = [known for known in course.term.sets if known not in shipment.sets]
        named = {name for known in sets for name in locate.weights_of(course, known)}
        named.update(exercise.name for exercise in shipment.exercises)
        names = [known.name for known in sets]
        names += [
            exercise.name for exercise in locate.exercises(course) if exercise.name not in named
        ]
        said = [Phrase("shipping.exam")] if course.is_exam else []
        return [*said, Phrase("shipping.private", names=", ".join(names))] if names else said

    def _lost_manifest(self) -> Manifest | None:
        """What a handout's own files say that it holds. None for a folder that is no handout."""
        course = self.course
        settings = INHERITED if course.is_imported else f"{course_folder(course)}/{SETTINGS}"
        if not all((self.root / name).is_file() for name in (settings, REQUIREMENTS)):
            return None
        copy = course if course.is_imported else read_course(self.root / settings)
        listed = [known.name for known in copy.term.sets]
        sets = (known for known in course.term.sets if known.name in listed)
        public = (known for known in sets if any(map(self.holds, locate.members(course, known))))
        return Manifest({}, tuple(known.name for known in public), bool(listed), copy.is_exam)
