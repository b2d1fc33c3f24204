"""Makes checks of a statement's examples and of an author's declarations."""

import ast
import re
import textwrap
from binascii import crc32
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from importlib import import_module
from itertools import chain, count
from pathlib import Path
from typing import Any

from grader.course import plans
from grader.course.declarations import Declaration, Declarations
from grader.course.errors import CourseError
from grader.course.filenames import HIDDEN
from grader.course.model import MAIN, Check, Exercise, Form, Kind, KnownMistake, SourceFile, Suite
from grader.course.native.statement import (
    Example,
    Transcript,
    read_docstring,
    read_doctest,
    read_examples,
)
from grader.judge import rules
from grader.judge.compare import examine
from grader.judge.outline import parse
from grader.recorder import chances
from grader.recorder.assertions import asserting
from grader.recorder.drawings import implied_examples
from grader.recorder.examples.blocks import joined
from grader.recorder.examples.doctests import doctest_cases, expected_case
from grader.recorder.examples.lookalikes import borne_out
from grader.recorder.examples.transcripts import transcript_case
from grader.recorder.generated import Generator
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.planned import Brief
from grader.recorder.reference import Reference
from grader.recorder.vetting import Vetting
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.search.annotations import has_inputs
from grader.words import Phrase

_RULE_WORDS = {Form.CALLS: "calls", Form.FORBIDS: "without", Form.REQUIRES: "with"}


class Recorder:
    """For one file of declarations. Raises CourseError."""

    def __init__(
        self,
        exercise: Exercise,
        reference: Reference,
        source: SourceFile,
        declared: Declarations,
        known: Sequence[Check] = (),
    ) -> None:
        """`known` are checks with examples that are in no suite of the reference's."""
        self.inferrer, self.vetting = Inferrer(exercise, reference, known), Vetting(reference)
        self._exercise, self._reference = exercise, reference
        self._declared = _with_plain_targets(declared, reference)
        self._source, self._path = source, source.path

    def added_to(
        self,
        suite: Suite,
        statement: SourceFile | None = None,
        tests: Callable[[Exercise, Reference, Vetting], list[Check]] | None = None,
    ) -> Suite:
        """With what is declared; and with a statement, what an exercise has by itself."""
        own = self._arranged(map(self._placed, self._checks(statement)))
        checks = [*suite.checks, *map(self.vetting.vetted, own)]
        checks += tests(self._exercise, self._reference, self.vetting) if tests else ()
        checks += map(self._placed, list(self._planned(checks)))
        suite = suite._replace(checks=self._arranged(checks))
        self._require_rules_kept(suite)
        mistakes = (*suite.mistakes, *self._mistakes())
        return suite._replace(hints=suite.hints + self._declared.hints, mistakes=mistakes)

    def _placed(self, check: Check) -> Check:
        """Among the hidden ones, if this file is `hidden.py`."""
        if Path(self._path).name != HIDDEN:
            return check
        return check._replace(hidden=True, name=check.name.replace(".", ".hidden_", 1))

    def _arranged(self, checks: Iterable[Check]) -> tuple[Check, ...]:
        """In the order of the reference, each with a name of its own."""
        order = [*self._reference.outline.names(), MAIN]
        named: dict[str, Check] = {}
        for check in checks:
            names = chain([check.name], (f"{check.name}_{number}" for number in count(2)))
            name = next(candidate for candidate in names if candidate not in named)
            named[name] = check._replace(name=name)

        def place(check: Check) -> tuple[int, bool, bool, bool]:
            rank = order.index(check.target) if check.target in order else len(order) - 1
            return rank, check.form.is_rule, check.form.is_planned, check.form is not Form.EXAMPLES

        return tuple(sorted(named.values(), key=place))

    def _checks(self, statement: SourceFile | None) -> list[Check]:
        declared = self._declared.checks
        for declaration in declared:
            if declaration.form is not Form.FAULTS:
                self._require_target(declaration.target, declaration.line)
        # Where students only write tests, the examples are of the module that they are given.
        only_tests = {
            declaration.form for declaration in declared if not declaration.form.is_rule
        } == {Form.FAULTS}
        examples = self._stated_cases(statement) if statement and not only_tests else {}
        settled = {
            declaration.target
            for declaration in declared
            if declaration.form is Form.EXAMPLES and not declaration.text
        }
        checks = [
            self._examples(Declaration(Form.EXAMPLES, 0, target, 1, {}), cases)
            for target, cases in examples.items()
            if target not in settled
        ]
        # Examples come first, since inputs are inferred from them.
        of_examples = {
            position: self._declared_examples(declaration, examples)
            for position, declaration in enumerate(declared)
            if declaration.form is Form.EXAMPLES
        }
        self.inferrer.note_examples([*checks, *of_examples.values()])
        for position, declaration in enumerate(declared):
            if not declaration.form.is_planned:
                checks.append(
                    of_examples.get(position) or self._declared_check(declaration, position)
                )
        if statement:
            bare = [name for name in targets_with_examples_only(checks) if name not in settled]
            checks += filter(None, (self._inferred(self._implied(target)) for target in bare))
        self.inferrer.require_assumptions_used(self._declared.assumptions, self._path)
        return _with_open_number_types(checks)

    def _planned(self, checks: Sequence[Check]) -> Iterator[Check]:
        """They build on the other `checks`, once those are vetted."""
        exercise, reference = self._exercise, self._reference
        for declaration in self._declared.checks:
            if (form := declaration.form).is_planned:
                check = _check(declaration, form, Kind(form))
                check = check._replace(request=reference.request(check.target, form))
                others = [other for other in checks if other.target == check.target and other.cases]
                brief = Brief(declaration, self._path, check, others, exercise, reference)
                plan, notes = import_module(f"grader.recorder.planned.{form}").planned(brief)
                self.vetting.notes += notes
                yield check._replace(plan=plans.packed(plan))

    def _mistakes(self) -> Iterable[KnownMistake]:
        for mistake in self._declared.mistakes:
            self._require_target(mistake.target, mistake.line)
            line = self._line_of(mistake.example, mistake.line)
            examples = mistake.example and read_doctest(mistake.example, self._path, line)
            case = expected_case(examples, self._path) if examples else None
            yield KnownMistake(mistake.target, mistake.hint, mistake.diagnosis, case)

    def _require_rules_kept(self, suite: Suite) -> None:
        """A rule that the reference breaks, on the cases of these checks, is a mistake."""
        run = {check.target for check in suite.checks if check.cases or check.plan}
        for rule in (check for check in self._declared.checks if check.form.is_rule):
            target = rule.target or MAIN
            if target not in run and not (run and target == MAIN and rule.form is not Form.CALLS):
                raise self._fault(rule.line, "declared.rule-idle", target=target)
            if found := rules.broken(suite, _check(rule, "", Kind.RULE), self._reference.runner):
                if rule.form is Form.FORBIDS:
                    problem = Phrase("declared.uses-forbidden", name=found.note)
                    raise self._reference.error_at(found.place, problem)
                key = "declared.never-calls" if rule.form is Form.CALLS else "declared.never-runs"
                raise self._fault(rule.line, key, target=target, name=found.note)

    def _fault(self, line: int, key: str, **values: object) -> CourseError:
        return CourseError(self._path, line, Phrase(key, **values))

    def _stated_cases(self, statement: SourceFile) -> dict[str, list[Case]]:
        """By target: the examples in the statement, and in the stub's docstrings."""
        found = self._example_cases(*read_examples(statement.text, statement.path), statement.path)
        for file, line, text in self._reference.suite.docstrings:
            path = str(Path(statement.path).parent / file)
            block = read_docstring(text, path, line)
            pairs = self._example_cases([block], [], path) if block else ()
            found += [pair for pair in pairs if pair not in found]
        found += borne_out(statement, self._reference, found, self._example_cases)
        declared = self._declared.checks
        if all(
            declaration.form.is_rule or (declaration.form is Form.EXAMPLES and not declaration.text)
            for declaration in declared
        ):
            found = found or implied_examples(self._reference)
        examples: dict[str, list[Case]] = {}
        for target, case in found:
            examples.setdefault(target, []).append(case)
        self._reference.note_examples(case for cases in examples.values() for case in cases)
        return examples

    def _declared_check(self, declaration: Declaration, position: int) -> Check:
        """A rule, or a check with drawn cases."""
        if declaration.form.is_rule:
            word = _RULE_WORDS[declaration.form]
            return _check(declaration, f"{word}_{declaration.names[0]}", Kind.RULE)
        inferred = None if has_inputs(declaration) else self._inferred(declaration, position)
        return inferred or self._generated(declaration, position)

    def _line_of(self, text: str | None, declared_at: int) -> int:
        """Where a string that was passed in the call on this line begins."""
        lines = [
            node.lineno
            for node in ast.walk(parse(self._source.text))
            if isinstance(node, ast.Constant) and node.value == text
        ]
        later = [line for line in lines if line >= declared_at]
        return min(later or lines, default=declared_at)

    def _implied(self, target: str) -> Declaration:
        """Agreement that no file declares."""
        return Declaration(Form.REFERENCE, self._reference.line_of(target), target, 1, {})

    def _inferred(self, declaration: Declaration, position: int | None = None) -> Check | None:
        check = _check(declaration, "reference", Kind.PROPERTY)._replace(declaration=position)
        found = self.inferrer.inferred(check, declaration, self._standard(declaration))
        return found and found._replace(kind=_kind(found.target, found.cases, Kind.PROPERTY))

    def _require_target(self, target: str | None, line: int) -> None:
        known = [*self._reference.outline.names(), MAIN]
        if target is not None and target not in known:
            raise self._fault(line, "declared.no-target", target=target, names=", ".join(known))

    def _standard(self, declaration: Declaration | None = None) -> Standard:
        own = declaration or Declaration(Form.EXAMPLES, 0, None, 0, {})
        return Standard(
            self._declared.tolerance if own.tolerance is None else own.tolerance,
            self._declared.ordered if own.ordered is None else own.ordered,
            messages=own.form is Form.EXAMPLES,
            questions=() if "questions" in self._declared.free else None,
            case="case" not in self._declared.free,
            spacing="spacing" not in self._declared.free,
            position="position" not in self._declared.free,
            odds="odds" not in self._declared.free,
        )

    def _example_cases(
        self, doctests: Sequence[Sequence[Example]], transcripts: Sequence[Transcript], path: str
    ) -> list[tuple[str, Case]]:
        how = {"": self._standard()} | {
            declaration.target or "": self._standard(declaration)
            for declaration in self._declared.checks
            if declaration.form is Form.EXAMPLES
        }
        found = []
        for block in joined(doctests):
            found += doctest_cases(block, path, self._reference, how)
        return found + [(MAIN, transcript_case(run, path, self._reference)) for run in transcripts]

    def _declared_examples(self, declaration: Declaration, stated: dict[str, list[Case]]) -> Check:
        target, text, line = declaration.target or MAIN, declaration.text, declaration.line
        if not text:
            if target not in stated:
                raise self._fault(line, "example.none-for", target=target)
            return self._examples(declaration, stated[target])
        line = self._line_of(text, line)
        if target == MAIN:
            line += len(text) - len(text.lstrip("\n"))
            transcript = Transcript(line, textwrap.dedent(text).strip("\n"))
            found = self._example_cases([], [transcript], self._path)
        else:
            found = self._example_cases([read_doctest(text, self._path, line)], [], self._path)
        return self._examples(declaration, [case for _, case in found])

    def _examples(self, declaration: Declaration, cases: Sequence[Case]) -> Check:
        target = declaration.target or MAIN
        check = _check(declaration, "examples", _kind(target, cases, Kind.EXAMPLE))
        cases = [case._replace(how=self._standard(declaration)) for case in cases]
        request = self._reference.request(target, Form.EXAMPLES)
        # Once more in one go, as they will be replayed: a class may count its objects.
        replies = self._reference.answers([case.script for case in cases], request)
        pairs = zip(cases, replies, strict=True)
        is_fixed = self._reference.shows_seed
        if any(examine(*pair) for pair in pairs if is_fixed or not chances.draws(pair[0])):
            problem = Phrase("example.dependent", target=target)
            raise self._reference.error_at(self._reference.place_of(target), problem)
        return check._replace(cases=tuple(cases), request=request)

    def _generated(self, declaration: Declaration, position: int) -> Check:
        standard = self._standard(declaration)
        generator = Generator(declaration, self._path, self._reference, standard)
        label = declaration.function.__name__ if declaration.function else "reference"
        is_property, function = declaration.form is Form.PROPERTY, declaration.function
        with asserting(function, self._source) if is_property and function else nullcontext():
            cases = generator.record(crc32(label.encode()))
        target = generator.target or MAIN
        if declaration.form is Form.REFERENCE and target != MAIN:
            standard = self._for_function(declaration, standard, cases)
        kind = Kind.PROPERTY if is_property else _kind(target, cases, Kind.PROPERTY)
        return _check(declaration._replace(target=target), label, kind)._replace(
            cases=tuple(case._replace(how=standard) for case in cases),
            request=generator.request,
            declaration=position,
        )

    def _for_function(
        self, declaration: Declaration, standard: Standard, cases: Sequence[Case]
    ) -> Standard:
        """What counts of a function follows from what the reference's does."""
        is_procedure = declaration.target in self._reference.outline.procedures()
        shown = [seen for case in cases for seen in case.shown]
        prints = any(seen.out or seen.asked for seen in shown)
        changes = any(seen.changed for seen in shown)
        leaves_work = any(seen.files or seen.figures for seen in shown)
        if is_procedure and not (prints or changes or leaves_work or declaration.raises):
            raise self._fault(declaration.line, "declared.no-effect", target=declaration.target)
        if changes and not is_procedure and declaration.keeps_arguments is None:
            raise self._fault(declaration.line, "fair.changes-argument", target=declaration.target)
        arguments = declaration.keeps_arguments or (is_procedure and changes)
        return standard._replace(value=not is_procedure, silence=prints, arguments=arguments)


def targets_with_examples_only(checks: Sequence[Check]) -> list[str]:
    run = [check for check in checks if check.cases]
    drawn = {check.target for check in run if check.form is not Form.EXAMPLES}
    return list(dict.fromkeys(check.target for check in run if check.target not in drawn))


def _with_open_number_types(checks: list[Check]) -> list[Check]:
    """A reference that gives both `0` and `1.0` has not chosen, so its examples ask for neither."""
    careless = set()
    for check in (check for check in checks if check.is_inferred):
        cases = (case for other in checks if other.target == check.target for case in other.cases)
        values: Iterator[Any] = (case.shown[-1].value for case in cases)
        wholes = {type(value) for value in values if type(value) in (int, float) and not value % 1}
        careless |= {check.target} if len(wholes) > 1 else set()
    return [
        check.with_standard(number_types=False)
        if check.form is Form.EXAMPLES and check.target in careless
        else check
        for check in checks
    ]


def _check(declaration: Declaration, label: str, kind: Kind) -> Check:
    target = declaration.target or MAIN
    name = target + "." + re.sub(r"\W", "_", label)
    points, title = declaration.points, declaration.title
    return Check(name, declaration.form, kind, target, points, title, names=declaration.names)


def _kind(target: str, cases: Sequence[Case], otherwise: Kind) -> Kind:
    if any(map(chances.draws, cases)):
        return Kind.SEEDED
    return Kind.TRANSCRIPT if target == MAIN else otherwise


def _with_plain_targets(declared: Declarations, reference: Reference) -> Declarations:
    """An author may write `money.euro` for `euro`."""
    plain = reference.outline.name_of
    checks = [
        check._replace(
            target=check.target and plain(check.target), names=tuple(map(plain, check.names))
        )
        for check in declared.checks
    ]
    mistakes = [mistake._replace(target=plain(mistake.target)) for mistake in declared.mistakes]
    return declared._replace(checks=tuple(checks), mistakes=tuple(mistakes))
