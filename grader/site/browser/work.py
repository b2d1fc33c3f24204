"""A pupil's work as the page gives it, and places in it as the page takes them."""

from typing import Any, NamedTuple

from grader.course.model import Exercise, Suite
from grader.course.work import project
from grader.course.work.submission import Location, Submission, read_submission
from grader.feedback.cause import Facts
from grader.judge.outline import Outline
from grader.judge.verdict import Verdict

SUITE = "/suites/{}/suite.pickle"
"""Where the page mounts an exercise, by its name."""

PageData = dict[str, Any]


class PupilsWork(NamedTuple):
    exercise: Exercise
    suite: Suite
    texts: dict[str, bytes]
    """All that is in the editor, by name."""
    language: str

    @property
    def files(self) -> dict[str, bytes]:
        """Those that `grader check` would read."""
        entry, closed = self.suite.filename, project.not_the_students(self.suite)
        own = {name: text for name, text in self.texts.items() if name not in closed}
        return project.gather({entry: self.texts.get(entry, b"")}, self.suite.module_files, own.get)

    @property
    def submission(self) -> Submission:
        return read_submission(self.files, self.suite.filename, self.suite.module_files)

    def facts(self, submission: Submission) -> Facts:
        """Of a program that has not been judged."""
        suite, verdict = self.suite, Verdict(submission, ())
        outline = Outline.of(submission)
        return Facts(verdict, outline, suite.exercise, suite.filename, self.language, suite.modules)


def place_for_page(location: Location | None) -> PageData | None:
    return {"file": location.file, "line": location.line} if location else None
