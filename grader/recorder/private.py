"""Checks and cases that are in no recording: hidden checks, private cases, and `--fuzz`."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from grader.course import fingerprints, loading, recording
from grader.course.declarations import Declarations
from grader.course.decoding import read_bytes
from grader.course.errors import CourseError
from grader.course.filenames import HIDDEN
from grader.course.model import Check, Exercise, Form, Suite
from grader.execution.workers import Workers
from grader.judge.scenarios.properties import declaration_of
from grader.recorder.checks import Recorder
from grader.recorder.generated import Generator, smallest_first
from grader.recorder.inputs.forms.base import CannotInferError
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.kept import Kept, cases_in, rows_of
from grader.recorder.reference import Reference
from grader.recorder.suite import open_reference, read_declarations
from grader.recorder.tests import hidden_test_files, hidden_tests
from grader.recorder.vetting import Vetting
from grader.script import wire
from grader.script.case import Case
from grader.search import drawing

_PRIVATE_CASES = 100
_FRESH_CASES = 300

_CasesByCheck = Mapping[str, Sequence[Case]]


def with_private_checks(
    suite: Suite, exercise: Exercise, workers: Workers, seed: int | None
) -> Suite:
    """The seed defaults to a fingerprint of the reference: the same each time, and secret."""
    if seed is None:
        seed = int(fingerprints.of_source(read_bytes(exercise.reference)), 16)
    suite = with_hidden_checks(suite, exercise, workers)
    with open_reference(exercise, suite, workers) as reference:
        kept, vetting = Kept("private-cases.json", exercise, reference, seed), Vetting(reference)
        recorded = [check for check in suite.checks if check.standard]
        more: _CasesByCheck | None = kept.read(
            lambda rows: {check.name: cases_in(rows[check.name], check) for check in recorded}
        )
        if more is None:
            more = _drawn(suite, exercise, reference, vetting, seed, _PRIVATE_CASES)
            if any(check.drawn for check in recorded):
                kept.write({name: rows_of(cases) for name, cases in more.items()})
        else:
            for check in recorded:
                vetting.time(_with_cases(check, more[check.name]))  # This machine may be slower.
        return vetting.applied_to(_extended(suite, more))


def with_hidden_checks(suite: Suite, exercise: Exercise, workers: Workers) -> Suite:
    path = exercise.reference.parent / HIDDEN
    source, declared = read_declarations(path)
    if path.exists():
        files = tuple((name, recording.data_file(path.parent / name)) for name in declared.files)
        suite = suite._replace(files=suite.files + files, hidden_declarations=source)
        declared = _as_lenient(declared, suite)
    elif not hidden_test_files(exercise, suite):
        return suite
    with open_reference(exercise, suite, workers) as reference:
        recorder = Recorder(exercise, reference, source, declared)
        return recorder.vetting.applied_to(recorder.added_to(suite, tests=hidden_tests))


def _as_lenient(hidden: Declarations, suite: Suite) -> Declarations:
    """What `checks.py` leaves free is so for the whole exercise."""
    usual = Declarations()
    public = loading.load(suite.declarations) if suite.declarations else usual
    tolerance = public.tolerance if hidden.tolerance == usual.tolerance else hidden.tolerance
    return hidden._replace(tolerance=tolerance, free=(*public.free, *hidden.free))


def with_fresh_cases(suite: Suite, exercise: Exercise, workers: Workers) -> Suite:
    """Without a reference only properties can decide about a new case."""
    seed = int.from_bytes(os.urandom(4))
    if exercise.reference.exists():
        with open_reference(exercise, suite, workers) as reference:
            vetting = Vetting(reference)
            more = _drawn(suite, exercise, reference, vetting, seed, _FRESH_CASES)
            return vetting.applied_to(_extended(suite, more))
    checks = (
        _fresh_property(suite, check, seed) if check.form is Form.PROPERTY else check
        for check in suite.checks
    )
    return suite._replace(checks=tuple(checks))


@contextmanager
def as_recorded(exercise: Exercise) -> Iterator[None]:
    """Around further inference for a check. An earlier grader drew cases where this one cannot."""
    try:
        yield
    except CourseError:
        if not recording.is_old(exercise):
            raise
    except CannotInferError as error:
        if not recording.is_old(exercise):
            raise CourseError(exercise.reference, None, error.reason) from error


def _drawn(
    suite: Suite, exercise: Exercise, reference: Reference, vetting: Vetting, seed: int, count: int
) -> _CasesByCheck:
    """New cases that are fair. `vetting` also times each check, as this machine may be slower."""
    found = {}
    for check in suite.checks:
        if check.standard:
            more: tuple[Case, ...] = ()
            most = reference.affordable(check.target, count)
            if check.is_inferred:
                with as_recorded(exercise):
                    more = Inferrer(exercise, reference).more(check, seed, most)
            elif check.drawn:
                source, declaration = declaration_of(suite, check)
                generator = Generator(declaration, source.path, reference, check.standard)
                more = generator.more(check, seed, most)
            found[check.name] = smallest_first(vetting.fair_of(check, more))
    return found


def _extended(suite: Suite, more: _CasesByCheck) -> Suite:
    checks = (_with_cases(check, more.get(check.name, ())) for check in suite.checks)
    return suite._replace(checks=tuple(checks))


def _with_cases(check: Check, more: Sequence[Case]) -> Check:
    """The public cases stay first, so that a student is shown the input that `check` showed."""
    if not more:
        return check
    request = check.request._replace(budgeted=len(check.cases))
    return check._replace(cases=(*check.cases, *more), request=request)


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
    fresh = [Case(wire.EMPTY, wire.EMPTY, how, given) for given in sorted(found, key=len)]
    return _with_cases(check, fresh)
