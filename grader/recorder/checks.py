"""Makes checks of a statement's examples and of an author's declarations."""

import re
import textwrap
from binascii import crc32
from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.course.declarations import Declaration, Declared
from grader.course.errors import CourseError
from grader.course.model import MAIN, Case, Check, Comparison, Form, Kind, Mistake, SourceFile
from grader.course.statement import Example, Transcript, read_doctest, read_examples
from grader.judge.annotations import with_strategies
from grader.judge.constructs import first_use
from grader.judge.outline import Function
from grader.recorder.doctests import doctest_cases, expected_case
from grader.recorder.generated import Generator
from grader.recorder.reference import Reference
from grader.recorder.transcripts import transcript_case

_RULES = (Form.CALLS, Form.FORBIDS)


class Recorder:
    """For one file of declarations. Raises CourseError."""

    def __init__(self, declared: Declared, path: str, reference: Reference) -> None:
        self._declared, self._path, self._reference = declared, path, reference

    def checks(self, statement: SourceFile | None) -> list[Check]:
        declared = self._declared.checks
        for declaration in declared:
            self._require_target(declaration.target, declaration.line)
        examples: dict[str, list[Case]] = {}
        if statement:
            blocks = read_examples(statement.text, statement.path)
            for target, case in self._example_cases(*blocks, statement.path):
                examples.setdefault(target, []).append(case)
        settled = {one.target for one in declared if one.form is Form.EXAMPLES and not one.text}
        checks = [
            self._examples(Declaration(Form.EXAMPLES, 0, target, 1, {}), cases)
            for target, cases in examples.items()
            if target not in settled
        ]
        for position, declaration in enumerate(declared):
            if declaration.form is Form.EXAMPLES:
                checks.append(self._declared_examples(declaration, examples))
            elif declaration.form in _RULES:
                checks.append(self._rule(declaration))
            else:
                checks.append(self._generated(declaration, position))
        if statement and not declared:
            checks += map(self._generated, self._implied(examples))
        return checks

    def mistakes(self) -> Iterable[Mistake]:
        for one in self._declared.mistakes:
            self._require_target(one.target, one.line)
            examples = one.example and read_doctest(one.example, self._path, one.line)
            case = expected_case(examples, self._path) if examples else None
            yield Mistake(one.target, one.hint, one.diagnosis, case)

    def _implied(self, targets: Iterable[str]) -> Iterable[Declaration]:
        """Where an author declares nothing, annotated functions must agree with the reference."""
        for target in targets:
            definition = self._reference.outline.definitions.get(target)
            if isinstance(definition, Function):
                declaration = Declaration(Form.REFERENCE, definition.lineno, target, 1, {})
                try:
                    yield with_strategies(declaration, self._reference.outline)
                except ValueError:
                    continue

    def _require_target(self, target: str | None, line: int) -> None:
        known = [*self._reference.outline.names(), MAIN]
        if target is not None and target not in known:
            problem = f"the reference defines no {target}; it has: {', '.join(known)}"
            raise CourseError(self._path, line, problem)

    def _comparison(self, declaration: Declaration | None = None) -> Comparison:
        own = declaration or Declaration(Form.EXAMPLES, 0, None, 0, {})
        return Comparison(
            self._declared.tolerance if own.tolerance is None else own.tolerance,
            self._declared.ordered if own.ordered is None else own.ordered,
            messages=own.form is Form.EXAMPLES,
        )

    def _example_cases(
        self, doctests: Sequence[Sequence[Example]], transcripts: Sequence[Transcript], path: str
    ) -> list[tuple[str, Case]]:
        how = {"": self._comparison()} | {
            one.target or "": self._comparison(one)
            for one in self._declared.checks
            if one.form is Form.EXAMPLES
        }
        reference = self._reference
        return [
            *(pair for block in doctests for pair in doctest_cases(block, path, reference, how)),
            *((MAIN, transcript_case(one, path, reference)) for one in transcripts),
        ]

    def _declared_examples(self, declaration: Declaration, stated: dict[str, list[Case]]) -> Check:
        target, text, line = declaration.target or MAIN, declaration.text, declaration.line
        if not text:
            if target not in stated:
                raise CourseError(self._path, line, f"the statement has no example for {target}")
            return self._examples(declaration, stated[target])
        if target == MAIN:
            transcript = Transcript(line, textwrap.dedent(text).strip("\n"))
            found = self._example_cases([], [transcript], self._path)
        else:
            found = self._example_cases([read_doctest(text, self._path, line)], [], self._path)
        return self._examples(declaration, [case for _, case in found])

    def _examples(self, declaration: Declaration, cases: Sequence[Case]) -> Check:
        target = declaration.target or MAIN
        # Once more in one go, as they will be replayed: a class may count its objects.
        frames = [case.script for case in cases]
        if self._reference.answers(frames, target) != [case.expected for case in cases]:
            problem = f"the examples for {target} depend on each other; put them in one block"
            raise CourseError(self._reference.path, None, problem)
        check = _check(declaration, "examples", _kind(target, cases, Kind.EXAMPLE))
        return check._replace(cases=tuple(cases), comparison=self._comparison(declaration))

    def _rule(self, declaration: Declaration) -> Check:
        target = declaration.target
        if declaration.form is Form.CALLS:
            return _check(declaration, f"calls_{declaration.names[0]}", Kind.RULE)
        if found := first_use(self._reference.outline, declaration.names, target):
            problem = f"the reference uses {found[1]}, which its checks forbid"
            raise CourseError(self._reference.path, found[0], problem)
        return _check(declaration, f"without_{declaration.names[0]}", Kind.RULE)

    def _generated(self, declaration: Declaration, position: int | None = None) -> Check:
        path = self._reference.path if position is None else self._path
        generator = Generator(declaration, path, self._reference)
        label = declaration.function.__name__ if declaration.function else "reference"
        cases, seeds = generator.record(crc32(label.encode()))
        target = generator.target or MAIN
        how = self._comparison(declaration)
        if declaration.form is Form.REFERENCE and target != MAIN:
            procedure = target in self._reference.outline.procedures()
            shows = {key for key in ("out", "asked", "changed", "files") if _any_has(cases, key)}
            if procedure and not shows and not declaration.raises:
                problem = f"{target} returns, prints and changes nothing that could be checked"
                raise CourseError(path, declaration.line, problem)
            how = how._replace(
                value=not procedure,
                silence=bool(shows & {"out", "asked"}),
                arguments=declaration.keeps_arguments or (procedure and "changed" in shows),
            )
        kind = (
            Kind.PROPERTY if declaration.form is Form.LAW else _kind(target, cases, Kind.PROPERTY)
        )
        check = _check(replace(declaration, target=target), label, kind)
        return check._replace(cases=cases, comparison=how, declaration=position, seeds=seeds)


def arranged(checks: Sequence[Check], reference: Reference) -> tuple[Check, ...]:
    """In the order of the reference, each with a name of its own."""
    order = [*reference.outline.names(), MAIN]
    for check in checks:
        if check.form in _RULES and not any(
            other.cases and (other.target == check.target or check.target == MAIN)
            for other in checks
        ):
            problem = f"a rule needs a check that runs {check.target}, and there is none"
            raise CourseError(reference.path, None, problem)
    names: list[str] = []
    named = []
    for check in checks:
        names.append(check.name)
        count = names.count(check.name)
        named.append(check._replace(name=f"{check.name}_{count}") if count > 1 else check)

    def place(check: Check) -> tuple[int, bool, bool]:
        rank = order.index(check.target) if check.target in order else len(order) - 1
        return rank, check.form in _RULES, check.form is not Form.EXAMPLES

    return tuple(sorted(named, key=place))


def _check(declaration: Declaration, label: str, kind: Kind) -> Check:
    target = declaration.target or MAIN
    name = target + "." + re.sub(r"\W", "_", label)
    points, title = declaration.points, declaration.title
    return Check(name, declaration.form, kind, target, points, title, names=declaration.names)


def _kind(target: str, cases: Sequence[Case], otherwise: Kind) -> Kind:
    if _any_has(cases, "draws"):
        return Kind.SEEDED
    return Kind.TRANSCRIPT if target == MAIN else otherwise


def _any_has(cases: Sequence[Case], field: str) -> bool:
    return any(f'"{field}":'.encode() in case.expected for case in cases)
