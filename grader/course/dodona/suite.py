"""Reads one Dodona exercise into a suite, whichever judge it was written for."""

from pathlib import Path

from grader.course import fingerprints
from grader.course.decoding import read_bytes
from grader.course.dodona import repository, turtle_judge
from grader.course.dodona.errors import UnsupportedError, invalid, reading
from grader.course.dodona.pythia.tabs import read_tabs, variants_of
from grader.course.dodona.tested.json_notation import read_plan
from grader.course.dodona.tested.yaml_notation import read_yaml
from grader.course.errors import CourseError
from grader.course.model import Check, Exercise, Suite, Variant
from grader.words import Phrase

_SUITES = ("plan.json", "suite.yaml", "tests.yaml", "tests.json", "*.yaml", "*.yml", "*.json")
_MAX_RESOURCES = 32 << 20


def read_suite(exercise: Exercise) -> Suite:
    """Without checks where a drawing has to be recorded first.

    Raises UnsupportedError, which names the feature, or CourseError.
    """
    folder, evaluation = exercise.folder, exercise.folder / "evaluation"
    options = repository.config(folder).get("evaluation", {})
    with reading(folder / repository.CONFIG):
        drawing = turtle_judge.task_of(folder)
        plan = None if drawing else plan_of(folder)
        seconds = [float(options["time_limit"])] if "time_limit" in options else []
        memory_mb = int(options.get("memory_limit", 0)) >> 20
    if drawing:
        variants = [Variant((), tuple(drawing.checks()))]
    elif plan:
        with reading(plan):
            variants = [Variant((), tuple(_read_tested(plan, evaluation)))]
    else:
        tabs = read_tabs(evaluation)
        variants = variants_of(tabs, options.get("pythia_judge"))
        limits = [tab.settings.values.get("time limit", "") for tab in tabs]
        seconds += [int(limit) for limit in limits if limit.isdecimal()]
    checks = variants[0].checks
    if not checks and not drawing:
        raise CourseError(plan or evaluation, None, Phrase("dodona.no-test"))
    has_oracles = any(case.asks_oracle for check in checks for case in check.cases)
    usual = exercise.course.limits
    total = max(seconds, default=usual.seconds)
    return Suite(
        exercise.name,
        exercise.stub.name,
        usual._replace(seconds=total, memory_mb=max(memory_mb, usual.memory_mb)),
        checks,
        _files(folder / "workdir"),
        stub_digest=fingerprints.of_text(repository.boilerplate(folder, exercise.course.language)),
        variants=tuple(variants) if checks else (),
        resources=_files(evaluation) if has_oracles else (),
        total_seconds=total,
    )


def plan_of(folder: Path) -> Path | None:
    """TESTed's test suite, or None for the older judges. With no judge named, the files tell."""
    settings, evaluation = repository.config(folder), folder / "evaluation"
    options = settings.get("evaluation", {})
    handler = str(options.get("handler", "")).lower()
    if settings.get("type", "exercise") != "exercise":
        raise invalid("reading")
    if not repository.is_python(settings):
        raise UnsupportedError("language", settings.get("programming_language", handler))
    if handler not in ("", "tested", "python", "python3", "pythia"):
        raise UnsupportedError("judge", handler)
    named = [options[key] for key in ("test_suite", "plan_name", "testplan") if key in options]
    found = [evaluation / name for name in named if (evaluation / name).is_file()]
    if handler != "tested" and any(evaluation.glob("*.in")) and (handler or not found):
        return None
    if named and not found and handler == "tested":
        raise invalid("no-plan", named[0])
    found += [path for pattern in _SUITES for path in sorted(evaluation.glob(pattern))]
    if not found:
        raise invalid("no-tests")
    return Path(found[0])


def _read_tested(plan: Path, evaluation: Path) -> list[Check]:
    if plan.suffix not in (".yaml", ".yml"):
        return read_plan(plan, evaluation)
    return read_yaml(plan, evaluation)


def _files(folder: Path) -> tuple[tuple[str, bytes], ...]:
    paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    if sum(path.stat().st_size for path in paths) > _MAX_RESOURCES:
        with reading(folder):
            raise UnsupportedError("large", _MAX_RESOURCES >> 20)
    return tuple((path.relative_to(folder).as_posix(), read_bytes(path)) for path in paths)
