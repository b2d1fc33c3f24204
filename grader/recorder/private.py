"""Checks and cases that are in no recording: `hidden.py`, a private set, and `--fuzz`."""

import os

from grader.course import fingerprints, loading
from grader.course.decoding import read_bytes
from grader.course.errors import CourseError
from grader.course.filenames import HIDDEN
from grader.course.model import Check, Exercise, Form, Suite
from grader.course.recording import data_file
from grader.execution.workers import Workers
from grader.judge.scenarios.properties import declaration_of
from grader.recorder.checks import Recorder, arranged
from grader.recorder.generated import Generator, smallest_first
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.reference import Reference
from grader.recorder.rules import require_kept
from grader.recorder.suite import open_reference, require_files, source_file, with_plain_targets
from grader.recorder.tests import has_hidden_tests, hidden_tests
from grader.recorder.vetting import Vetting
from grader.script import wire
from grader.script.case import Case
from grader.search import drawing

_PRIVATE_CASES = 100
_FRESH_CASES = 300


def with_private_checks(
    suite: Suite, exercise: Exercise, workers: Workers, seed: int | None
) -> Suite:
    """The seed defaults to a fingerprint of the reference: the same each time, and secret."""
    if seed is None:
        seed = int(fingerprints.of_source(read_bytes(exercise.reference)), 16)
    suite = with_hidden_checks(suite, exercise, workers)
    with open_reference(exercise, suite, workers) as reference:
        return _extended(suite, exercise, reference, seed, _PRIVATE_CASES)


def with_hidden_checks(suite: Suite, exercise: Exercise, workers: Workers) -> Suite:
    if has_hidden_tests(exercise):
        suite = _with_hidden_tests(suite, exercise, workers)
    path = exercise.reference.parent / HIDDEN
    if not path.exists():
        return suite
    declared = loading.load(source := source_file(path))
    if declared.given or declared.hints or declared.assumptions:
        raise CourseError(path, declared.line, "`given`, `assume` and hints belong in checks.py")
    require_files(declared, path)
    files = tuple((name, data_file(path.parent / name)) for name in declared.files)
    suite = suite._replace(files=suite.files + files, hidden_declarations=source)
    with open_reference(exercise, suite, workers) as reference:
        declared = with_plain_targets(declared, reference)
        inferrer, vetting = Inferrer(exercise, reference), Vetting(reference)
        recorder = Recorder(declared, source, reference, inferrer, vetting)
        hidden = [
            vetting.vetted(check._replace(hidden=True, name=check.name.replace(".", ".hidden_", 1)))
            for check in recorder.checks(None)
        ]
        checks = arranged([*suite.checks, *hidden], reference)
        suite = suite._replace(checks=checks, mistakes=(*suite.mistakes, *recorder.mistakes()))
        require_kept(declared, source.path, suite, reference)
    return vetting.applied_to(suite)


def _with_hidden_tests(suite: Suite, exercise: Exercise, workers: Workers) -> Suite:
    with open_reference(exercise, suite, workers) as reference:
        vetting = Vetting(reference)
        checks = arranged([*suite.checks, *hidden_tests(exercise, reference, vetting)], reference)
    return vetting.applied_to(suite._replace(checks=checks))


def with_fresh_cases(suite: Suite, exercise: Exercise, workers: Workers) -> Suite:
    """Without a reference only properties can decide about a new case."""
    seed = int.from_bytes(os.urandom(4))
    if exercise.reference.exists():
        with open_reference(exercise, suite, workers) as reference:
            return _extended(suite, exercise, reference, seed, _FRESH_CASES)
    checks = (
        _fresh_property(suite, check, seed) if check.form is Form.PROPERTY else check
        for check in suite.checks
    )
    return suite._replace(checks=tuple(checks))


def _extended(
    suite: Suite, exercise: Exercise, reference: Reference, seed: int, count: int
) -> Suite:
    """Each recorded check is timed as well, since this machine may be a slower one."""
    checks, vetting = [], Vetting(reference)
    for check in suite.checks:
        if check.standard:
            more: tuple[Case, ...] = ()
            most = reference.affordable(check.target, count)
            if check.is_inferred:
                more = Inferrer(exercise, reference).more(check, seed, most)
            elif check.drawn:
                more = _more(suite, check, reference, seed, most)
            if fair := vetting.fair_of(check, more):
                check = check._replace(cases=smallest_first([*check.cases, *fair]))
        checks.append(check)
    return vetting.applied_to(suite._replace(checks=tuple(checks)))


def _more(
    suite: Suite, check: Check, reference: Reference, seed: int, count: int
) -> tuple[Case, ...]:
    assert check.standard
    source, declaration = declaration_of(suite, check)
    generator = Generator(declaration, source.path, reference, check.standard)
    generator.request = check.request
    return generator.more(check.cases, seed, count)


def _fresh_property(suite: Suite, check: Check, seed: int) -> Check:
    declaration = declaration_of(suite, check)[1]
    if declaration.files is not None:
        return check
    found: dict[bytes, None] = {}

    def collect(drawn: drawing.Drawn) -> None:
        found[wire.write_value(list(drawn.arguments))] = None
        if len(found) >= _FRESH_CASES:
            raise drawing.Enough

    drawing.search(drawing.inputs(declaration, seeded=False), collect, seed, _FRESH_CASES)
    # With no script and no answers to replay, the property itself decides.
    how = check.cases[0].how
    fresh = tuple(Case(wire.EMPTY, wire.EMPTY, how, given) for given in sorted(found, key=len))
    return check._replace(cases=check.cases + fresh)
