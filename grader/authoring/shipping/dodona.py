"""What a copy holds of an exercise of a Dodona repository."""

import json
from pathlib import Path

from grader.authoring.files import Files, files_below
from grader.course import fingerprints, recording
from grader.course.decoding import decode, read_bytes
from grader.course.dodona import repository, turtle_judge
from grader.course.dodona.suite import plan_of, read_suite
from grader.course.errors import CourseError
from grader.course.filenames import CHECKS, RECORDING
from grader.course.model import Exercise
from grader.execution.workers import Workers
from grader.recorder.additions import record_additions
from grader.words import Phrase


def public_files(exercise: Exercise, workers: Workers) -> Files:
    """By their path in a handout. Raises UserError for an exercise that cannot be handed out."""
    folder, language = exercise.folder, exercise.course.language
    suite = read_suite(exercise)
    settings = repository.config(folder)
    drawing = turtle_judge.task_of(folder)
    settings, tests = drawing.for_a_handout(settings) if drawing else (settings, _tests(folder))
    files = {
        **files_below(folder, folder / "description"),
        **files_below(folder, folder / "workdir"),
        **tests,
        repository.CONFIG: json.dumps(settings, indent=2).encode(),
    }
    if (folder / CHECKS).exists() or not suite.checks:
        added, given, *_ = record_additions(exercise, suite, workers)
        names = filter(None, (added.declarations and CHECKS, given, *added.file_names))
        files |= {name: read_bytes(folder / name) for name in names}
        files[RECORDING] = recording.render(exercise, added, given)
    solutions = map(read_bytes, repository.sample_solutions(folder, language))
    secrets = {fingerprints.of_source(content) for content in solutions if content.strip()}
    for name, content in files.items():
        if fingerprints.of_source(content) in secrets and "boilerplate" not in name:
            raise CourseError(folder / name, None, Phrase("dodona.solution-leaks"))
    files[exercise.stub.name] = repository.boilerplate(folder, language).encode()
    return {f"{exercise.name}/{name}": content for name, content in files.items()}


def _tests(folder: Path) -> Files:
    """The tests and the files that they name. The rest, such as a generator, may hold answers."""
    rest = files_below(folder, folder / "evaluation")
    plan = plan_of(folder)
    first = [plan.relative_to(folder).as_posix()] if plan else []
    pending = first or [name for name in rest if name.endswith((".in", ".out"))]
    found: Files = {}
    while pending:
        found |= {name: rest.pop(name) for name in pending}
        text = "\n".join(decode(found[name])[0] for name in pending)
        pending = [
            name
            for name in rest
            if Path(name).name in text
            or any(f"{word} {Path(name).stem}" in text for word in ("import", "from"))
        ]
    return found
