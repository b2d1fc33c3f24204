"""Makes the cases of a check from inferred inputs."""

import difflib
from binascii import crc32
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest

from grader.course.declarations import AssumptionDeclaration, Declaration
from grader.course.errors import CourseError
from grader.course.model import Check, Exercise, Form
from grader.judge.outline import Function
from grader.recorder.comparable import obstacle_in
from grader.recorder.examples.directives import leaves_open
from grader.recorder.generated import smallest_first
from grader.recorder.inputs import calibration
from grader.recorder.inputs.account import Account, unreached_lines
from grader.recorder.inputs.calibration import key_of
from grader.recorder.reference import NOT_DETERMINISTIC, Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.observations import Place
from grader.script.steps import Call
from grader.search.inputs.forms.base import CannotInferError
from grader.search.inputs.forms.calls import NO_CALL
from grader.search.inputs.inference import Inference
from grader.search.inputs.screening import Tried

CANDIDATES_PER_CASE = 2
_FEW_ANSWERS, _SHORT_ANSWER = 12, 2
_REFUSALS = "0 and negative numbers are also drawn where the reference refuses them"
_ARGUMENTS_NOT_KEPT = (
    "keeps_arguments has no effect on cases that are more than a plain call; give strategies"
)
_FROM_ANNOTATIONS = (
    "its inputs come from its annotations alone, and may be ones that the statement rules out; "
    "change its examples, or give strategies"
)
_WITHOUT_INPUT = "it is tried once, without any input; change its examples, or give strategies"
# Examples can hold anything. What inference was not made for must not keep a course from building.
_SURPRISES = (
    TypeError,
    ValueError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    SyntaxError,
)


class Inferrer:
    """For one exercise. `known` are checks whose examples are in no suite of the reference's."""

    def __init__(
        self, exercise: Exercise, reference: Reference, known: Iterable[Check] = ()
    ) -> None:
        self.infers_by_itself = exercise.course.version >= 2
        self._reference = reference
        self._seed = crc32(b"hidden" if reference.suite.hidden_declarations else b"public")
        self._checks = [*reference.suite.checks, *known]
        self._calibrations = calibration.read(exercise.calibration)
        self._accounts: dict[str, Account] = {}
        self._reached: set[Place] = set()

    @property
    def accounts(self) -> list[Account]:
        """A line that one target reaches in another's code has been run."""
        return [
            one._replace(unreached=unreached_lines(target, self._reached, self._reference))
            for target, one in self._accounts.items()
        ]

    def note_examples(self, checks: Iterable[Check]) -> None:
        self._checks += checks

    def require_assumptions_used(
        self, declared: Iterable[AssumptionDeclaration], path: str
    ) -> None:
        """An `assume` that nothing listens to is a mistake. Raises CourseError."""
        for one in declared:
            account = self._accounts.get(self._reference.outline.name_of(one.target))
            if not account or account.falls_back:
                problem = f"no inputs are inferred for {one.target}, so nothing is assumed of them"
                advice = "it needs examples, and `version = 2` or an `agrees_with_reference` alone"
                raise CourseError(path, one.line, f"{problem}; {advice}")

    def inferred(self, check: Check, declaration: Declaration, how: Standard) -> Check | None:
        """`check` with cases, or None where none can be drawn. Raises CourseError."""
        own = [one for one in self._checks if one.target == check.target]
        try:
            if any(leaves_open(seen) for one in own for case in one.cases for seen in case.shown):
                raise CannotInferError("a doctest directive leaves part of its answer open")
            inference = self.inference(check.target)
            if not inference.takes_input:
                return None
            return self._drawn(inference, check, declaration, how)
        except CannotInferError as error:
            obstacle = str(error)
        except _SURPRISES as error:
            obstacle = f"inference broke down on it ({error!r})"
        if check.declaration is None:
            self._accounts[check.target] = Account(check.target, obstacle=obstacle)
        elif own or obstacle != NO_CALL:  # Without examples, annotations are what the author meant.
            self._accounts.setdefault(check.target, self._fallback(check.target, obstacle))
        return None

    def _fallback(self, target: str, obstacle: str) -> Account:
        is_function = isinstance(self._reference.outline.definitions.get(target), Function)
        warning = f"{target}: {_FROM_ANNOTATIONS if is_function else _WITHOUT_INPUT}"
        return Account(target, warnings=[warning], obstacle=obstacle, falls_back=True)

    def assumed(self, inference: Inference) -> list[str]:
        """What the examples share, less what the author drops."""
        shared = inference.shared(self._reference.public_text())
        by_key, dropped = {key_of(words): words for words in shared}, []
        for declared in inference.directions.assumptions:
            for words in declared.dropped:
                if key_of(words) not in by_key:
                    near = difflib.get_close_matches(words, shared, 1)
                    advice = f"did you mean {near[0]!r}?" if near else "`grader build` lists them"
                    problem = (
                        f"{words!r} is not among the assumptions for {declared.target}; {advice}"
                    )
                    raise CourseError(inference.directions.path, declared.line, problem)
                dropped.append(by_key[key_of(words)])
        return inference.without(shared, dropped)

    def _drawn(
        self, inference: Inference, check: Check, declaration: Declaration, how: Standard
    ) -> Check:
        target, assumed = check.target, self.assumed(inference)
        calibrated = self._calibrations.get(target)
        kept = inference.without(assumed, calibrated.dropped_among(assumed) if calibrated else [])
        seed, count = self._seed, self._reference.cases_for(declaration)
        tried = _chosen(inference, seed, count, assumed, kept)
        how = _standard(inference, how, declaration, self._reference)
        cases = self.fair_cases(inference, tried, how, seed)
        known = {wire.write_script(one.steps) for one in inference.examples}
        if known.issuperset(case.script for case in cases):
            raise CannotInferError("no other input was found that is surely fair")
        self._reached.update(*(one.reached for one in (*tried, *inference.examples)))
        shared = inference.shared(self._reference.public_text())
        warnings = list(inference.form.warnings)
        if declaration.keeps_arguments and not _are_plain_calls(inference):
            warnings.append(f"{target}: {_ARGUMENTS_NOT_KEPT}")
        self._accounts[target] = Account(
            target,
            cases,
            assumed=_told(inference, kept),
            dropped=[one for one in shared if one not in kept],
            compared=inference.form.compared,
            warnings=warnings,
        )
        return check._replace(cases=cases, request=inference.request, assumptions=tuple(kept))

    def more(self, check: Check, seed: int, count: int) -> tuple[Case, ...]:
        """Up to `count` cases that the check does not have, and half as many more if calibrated."""
        assert check.standard
        try:
            inference = self.inference(check.target)
            known = {case.script for case in check.cases}
            assumed, kept = self.assumed(inference), inference.kept_by(check)
            tried = _chosen(inference, seed, count, assumed, kept, known)
            return self.fair_cases(inference, tried, check.standard, seed)
        except (CannotInferError, *_SURPRISES):
            return ()

    def inference(self, target: str) -> Inference:
        """Raises CannotInferError."""
        reference = self._reference
        request = reference.request(target, Form.REFERENCE)
        suite = reference.suite._replace(checks=tuple(self._checks))
        return Inference(target, suite, reference.submission, reference.runner, request)

    def fair_cases(
        self, inference: Inference, tried: Sequence[Tried], how: Standard, seed: int
    ) -> tuple[Case, ...]:
        """Without those that a right program could answer otherwise. Raises CannotInferError."""
        reference, request = self._reference, inference.request
        cases = [Case.recorded(one.steps, one.shown, how)._replace(seed=seed) for one in tried]
        cases = [case for case in cases if not any(map(obstacle_in, case.expectations))]
        if tried and not cases:
            raise CannotInferError("its answers cannot be compared in full")
        if not cases:
            return ()
        try:
            replies = reference.repeatable_answers([case.script for case in cases], request)
        except CourseError as error:
            is_unsteady = NOT_DETERMINISTIC in str(error.problem)
            problem = "it answers one input in two ways" if is_unsteady else str(error.problem)
            raise CannotInferError(problem) from error
        cases = [case._replace(answers=reply) for case, reply in zip(cases, replies, strict=True)]
        fairness = reference.fairness(request)
        for find, problem in (
            (fairness.hanging_on_clock, "the clock"),
            (fairness.hanging_on_set_order, "a set's order"),
            (fairness.noisy, "float noise"),
        ):
            unfair = set(find(cases))
            if not (cases := [case for case in cases if case not in unfair]):
                raise CannotInferError(f"its answers hang on {problem}")
        return smallest_first(cases)


def _told(inference: Inference, kept: Sequence[str]) -> list[str]:
    """What the author reads under "assumed"."""
    told = inference.strongest(kept)
    conditions = inference.directions.conditions
    told += [f"the condition in checks.py:{one.line} holds" for one in conditions]
    return [*told, _REFUSALS] if inference.tries_refusals else told


def _are_plain_calls(inference: Inference) -> bool:
    return all(isinstance(one.steps[-1], Call) for one in inference.examples)


def _standard(
    inference: Inference, how: Standard, declaration: Declaration, reference: Reference
) -> Standard:
    """What counts of a function follows from what the reference's does in the examples."""
    if not _are_plain_calls(inference):
        return how
    shown = [one.shown[-1] for one in inference.examples]
    is_procedure = declaration.target in reference.outline.procedures()
    prints = any(seen.out for seen in shown)
    works_in_place = (
        is_procedure and not prints and not any(seen.files or seen.figures for seen in shown)
    )
    changes = works_in_place or (is_procedure and any(seen.changed for seen in shown))
    arguments = declaration.keeps_arguments or changes
    return how._replace(value=not is_procedure, silence=prints, arguments=arguments)


def _chosen(
    inference: Inference,
    seed: int,
    count: int,
    assumed: Collection[str],
    kept: Collection[str],
    known: Collection[bytes] = (),
) -> list[Tried]:
    """A calibration only adds cases: among wider inputs, a bug that was caught may become rare."""
    chosen: list[Tried] = []
    scripts = set(known)
    wider = [(kept, (count + 1) // 2)] if set(assumed) - set(kept) else []
    for assumptions, most in [(assumed, count), *wider]:
        tried = inference.draw(seed, CANDIDATES_PER_CASE * most, assumptions)
        new = varied([one for one in tried if wire.write_script(one.steps) not in scripts], most)
        scripts.update(wire.write_script(one.steps) for one in new)
        chosen += new
    return chosen


def varied(tried: Sequence[Tried], count: int) -> list[Tried]:
    """Each way through the reference gets its turn, and on each way each of a few answers."""
    answers = [repr(one.shown[-1].value) + one.shown[-1].out for one in tried]
    has_few = len(set(answers)) <= _FEW_ANSWERS
    ways: dict[object, dict[str, list[Tried]]] = defaultdict(lambda: defaultdict(list))
    for one, answer in zip(tried, answers, strict=True):
        ways[one.reached][answer if has_few or len(answer) <= _SHORT_ANSWER else ""].append(one)
    return _in_turns(_in_turns(groups.values()) for groups in ways.values())[:count]


def _in_turns(groups: Iterable[list[Tried]]) -> list[Tried]:
    return [one for turn in zip_longest(*groups) for one in turn if one]
