"""Starts the search for near misses, where and how `grade` ran the class's code."""

from pathlib import Path

from grader.batch.grading.judging import Conditions
from grader.batch.marked.last_run import LastRun, read_last_run
from grader.batch.review.near_misses import NearMisses
from grader.course.model import Course
from grader.execution.sandboxes import Sandbox
from grader.judge.verdict import Status
from grader.marking.pile import Pile
from grader.marking.writing import can_write


def look_ahead(pile: Pile, course: Course | None, sandbox: Sandbox | None) -> NearMisses:
    """First come the files that each group opens with."""
    folder = pile.shelf.folder
    # What the teacher allowed `grade` holds only on the teacher's own machine.
    last = read_last_run(folder) if can_write(folder) else LastRun()
    protected = (Path(last.submissions),) if last.submissions else ()
    sandbox = sandbox or Sandbox(last.sandbox)
    conditions = Conditions(pile.shelf.cohort.language, None, protected, sandbox)
    near = NearMisses(pile.shelf, course, conditions)
    failed = [group.members for group in pile.groups if group.members[0].status is Status.FAILED]
    near.ahead([group[0] for group in failed] + [piece for group in failed for piece in group[1:]])
    return near
