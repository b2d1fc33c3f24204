"""Records an exercise with its teacher's answers, and says what that changed."""

import difflib
from collections.abc import Iterator, Mapping, Sequence

from grader.course import recording
from grader.course.errors import UserError
from grader.course.model import Check, Exercise
from grader.execution.workers import Workers
from grader.judge.compare import examine
from grader.recorder.inputs import answers
from grader.recorder.inputs.space.guesses import Trait
from grader.recorder.private import with_hidden_checks
from grader.recorder.suite import Recorded, record
from grader.words import Phrase


def build_with(exercise: Exercise, given: Mapping[str, bool], workers: Workers) -> Recorded:
    """`given` says of each `TARGET:GUESS` whether it may occur. A mistake stores nothing."""
    path = exercise.calibration
    before = path.read_bytes() if path.exists() else None
    try:
        for name, may_occur in given.items():
            answers.store(exercise, *name.partition(":")[::2], may_occur)
        recorded = record(exercise, workers)
        # They are in no recording, so a mistake in them would wait for `grade`.
        with_hidden_checks(recorded.suite, exercise, workers)
        known = {
            f"{account.target}:{guess}": words
            for account in recorded.accounts
            for guess, words in account.guesses.items()
        }
        for name, may_occur in given.items():
            if name not in known:
                near = difflib.get_close_matches(name, known, 3, cutoff=0)
                raise UserError(
                    Phrase("build.no-such-guess", name=name, near=", ".join(near) or "-")
                )
            is_range = name.endswith((Trait.AT_MOST, Trait.AT_LEAST))
            key = "no" if not may_occur else "wider" if is_range else "yes"
            note = Phrase(f"inputs.note.{key}", guess=known[name]).worded(exercise.course.language)
            answers.store(exercise, *name.partition(":")[::2], may_occur, note)
    except BaseException:
        if given and before is None:
            path.unlink(missing_ok=True)
        elif given and before is not None:
            path.write_bytes(before)
        raise
    recording.write(exercise, recorded.suite, recorded.given)
    return recorded


def changes(before: Sequence[Check], after: Sequence[Check]) -> Iterator[Phrase]:
    """Between two recordings of one exercise."""
    old, new = ({check.name: check for check in checks} for checks in (before, after))
    yield from (Phrase("build.gone", check=name) for name in old if name not in new)
    for name, check in new.items():
        if name not in old:
            yield Phrase("build.new", check=name, points=check.points)
            continue
        if check.points != old[name].points:
            yield Phrase("build.points", check=name, before=old[name].points, after=check.points)
        was, now = ({case.script: case for case in side.cases} for side in (old[name], check))
        added, removed = len(now.keys() - was.keys()), len(was.keys() - now.keys())
        if added or removed:
            yield Phrase("build.cases", check=name, added=added, removed=removed)
        pairs = ((was[script].answers, now[script]) for script in was.keys() & now.keys())
        if other := sum(text != case.answers and bool(examine(case, text)) for text, case in pairs):
            yield Phrase("build.answers", check=name, count=other)
