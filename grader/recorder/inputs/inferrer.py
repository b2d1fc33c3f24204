"""Makes the cases of a check from inferred inputs, and the questions that are left about them."""

from binascii import crc32
from collections.abc import Callable, Iterable, Iterator, Sequence

from grader.course.declarations import AssumptionDeclaration, Declaration
from grader.course.errors import CourseError
from grader.course.model import Check, Exercise, Form
from grader.recorder.chances import draws
from grader.recorder.comparable import obstacle_in
from grader.recorder.examples.directives import leaves_open
from grader.recorder.generated import smallest_first
from grader.recorder.inputs import answers
from grader.recorder.inputs.account import Account, takes_input, unreached_lines
from grader.recorder.inputs.answers import Answers
from grader.recorder.inputs.asking import open_questions
from grader.recorder.inputs.choosing import chosen, varied
from grader.recorder.inputs.forms.base import CannotInferError, UnclearAnswerError
from grader.recorder.inputs.inference import Inference
from grader.recorder.inputs.questions import MOST_QUESTIONS, Question, most_pressing
from grader.recorder.inputs.settling import Ground, Settling
from grader.recorder.inputs.space.guesses import Guess, Trait
from grader.recorder.inputs.trying.bench import MOST_BYTES
from grader.recorder.inputs.trying.trials import Trial
from grader.recorder.reference import Reference, UnsteadyError
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.steps import Call
from grader.script.values import parts_of
from grader.words import Phrase

_LEAST_EFFORT, _MOST_EFFORT = 20, 300
_CASES_FOR_A_GUESS, _CONTROLS = 12, 24
_EXAMPLES = Guess(Trait.EXAMPLES, Trait.EXAMPLES, Phrase("guess.examples-only"))
_HARMLESS = ("all-shown", "refused", "events")
_KEEPS_ARGUMENTS = (
    r"niet (te |worden )?(ge|aange)?(wijzig|verander|aanpas|past)|onveranderd|ongewijzigd"
    r"|(not|n't|without) (be )?(modif|chang|alter)|unchanged"
    r"|\b(wijzig|verander)t? [^.]{0,30}\bniet\b|blijft (zoals|hetzelfde)|stays (as|the same)"
)


class Inferrer:
    """For one exercise. `known` are checks whose examples are in no suite of the reference's.

    Its methods raise CourseError.
    """

    def __init__(
        self, exercise: Exercise, reference: Reference, known: Iterable[Check] = ()
    ) -> None:
        self._exercise, self._reference = exercise, reference
        self._seed = crc32(b"hidden" if reference.suite.hidden_declarations else b"public")
        self._checks = [*reference.suite.checks, *known]
        self._answers = answers.read(exercise)
        self._accounts: dict[str, Account] = {}
        self._entered: set[int] = set()

    @property
    def accounts(self) -> list[Account]:
        """With the most pressing questions. A line that any target reaches has been run."""
        accounts = self._accounts.values()
        answered = sum(len(given.yes) + len(given.no) for given in self._answers.values())
        every = [question for account in accounts for question in account.questions]
        pressing = most_pressing(every, max(MOST_QUESTIONS - answered, 0))
        return [
            account._replace(
                questions=[question for question in pressing if question.target == account.target],
                unreached=[line for line in account.unreached if line.block not in self._entered],
            )
            for account in accounts
        ]

    def note_examples(self, checks: Iterable[Check]) -> None:
        self._checks += checks

    def require_assumptions_used(
        self, declared: Iterable[AssumptionDeclaration], path: str
    ) -> None:
        """An `assume` that nothing listens to is a mistake."""
        for assumption in declared:
            if self._reference.outline.name_of(assumption.target) not in self._accounts:
                problem = Phrase("inputs.nothing-assumed", target=assumption.target)
                raise CourseError(path, assumption.line, problem)

    def inferred(self, check: Check, declaration: Declaration, how: Standard) -> Check | None:
        """`check` with cases, or None where there is no input to draw."""
        target, reference = check.target, self._reference
        try:
            with self._inference(target, self._seed) as inference:
                if inference.form.positions:
                    return self._drawn(inference, check, declaration, how)
        except UnclearAnswerError as unclear:
            raise reference.error_at(reference.place_of(target), unclear.reason) from unclear
        except CannotInferError as error:
            if check.declaration is None:
                if error.key not in _HARMLESS and takes_input(self._checks, target):
                    problem = Phrase("inputs.by-heart", target=target, reason=error.reason)
                    raise reference.error_at(reference.place_of(target), problem) from error
                self._accounts[target] = Account(
                    target, guesses={_EXAMPLES.name: _EXAMPLES.words}, obstacle=error.reason
                )
            elif error.key != "no-run":  # A program without examples is run once, as it is.
                source = reference.suite.hidden_declarations or reference.suite.declarations
                problem = Phrase("inputs.give-strategies", target=target, reason=error.reason)
                raise CourseError(
                    source.path if source else "", declaration.line, problem
                ) from error
        return None

    def more(self, check: Check, seed: int, count: int) -> tuple[Case, ...]:
        """Up to `count` cases that the check does not have."""
        with self._inference(check.target, seed) as inference:
            self._resumed(inference, check)
            inference.search.draw(2 * count)
            inference.search.vary(count // 2)
            inference.search.meet_equalities()
            known = {case.script for case in check.cases}
            trials = varied(
                [trial for trial in inference.search.within() if trial.script not in known]
            )
            return self._answered(trials[:count], check, seed)

    def smallest(self, check: Check, seed: int, fails: Callable[[Case], bool]) -> Case | None:
        """Of the fair cases that can be found for which `fails` holds."""
        with self._inference(check.target, seed) as inference:
            self._resumed(inference, check)
            search = inference.search

            def first_of(trials: Sequence[Trial]) -> Trial | None:
                within = (trial for trial in trials if search.broken_by(trial) <= search.allowed)
                return next((trial for trial in within if fails(trial.case(check.standard))), None)

            search.draw(_MOST_EFFORT // 2)
            search.cross_thresholds()
            if not (found := first_of(sorted(search.within(), key=lambda trial: trial.size))):
                return None
            cases = self._answered([search.shrunk(found, first_of), found], check, seed)
            return next(iter(self._fair(cases, check)), None)

    def questions(self, check: Check) -> Iterator[Question]:
        """On each guess that the teacher has not answered, whether it was kept or dropped."""
        with self._inference(check.target, self._seed) as inference:
            settling, search = self._resumed(inference, check), inference.search
            search.draw(4 * _CASES_FOR_A_GUESS)
            for guess in {guess.name: guess for guess in search.guesses}.values():
                if guess.name in settling.answered or guess.trait is Trait.COUNT:
                    continue
                inference.bench.renew()
                is_drawn = guess.name in search.allowed
                also = settling.with_tighter(guess)
                search.draw(_CASES_FOR_A_GUESS * (1 if guess.position else 4), [guess.name], also)
                search.vary(_CASES_FOR_A_GUESS // 2, [guess.name], also)
                beyond = search.beyond([guess.name], also)
                trials = [*beyond[:3], *varied(beyond[3:])][:_CASES_FOR_A_GUESS]
                if cases := self._fair(self._answered(trials, check, self._seed), check):
                    keeping = varied(search.keeping(guess.trait))[:_CONTROLS] if is_drawn else []
                    controls = self._fair(self._answered(keeping, check, self._seed), check)
                    asking = check._replace(cases=cases)
                    yield Question(
                        check.target, guess.name, guess.words, is_drawn, asking, controls
                    )
        if Trait.EXAMPLES not in self._answers_for(check.target).yes:
            cases = check.cases[:: len(check.cases) // _CASES_FOR_A_GUESS + 1]
            yield Question(
                check.target, _EXAMPLES.name, _EXAMPLES.words, True, check._replace(cases=cases)
            )

    def _inference(self, target: str, seed: int) -> Inference:
        stated = [
            check for check in self._checks if check.form is Form.EXAMPLES and not check.hidden
        ]
        # Dodona groups its tests by tab, whatever they call.
        own = [check for check in stated if check.target == target]
        examples = [case for check in own or stated for case in check.cases]
        if any(leaves_open(seen) for check in own for case in check.cases for seen in case.shown):
            raise CannotInferError("left-open")
        return Inference(target, examples, self._exercise, self._reference, seed)

    def _answers_for(self, target: str) -> Answers:
        return self._answers.get(target, Answers({}, {}))

    def _resumed(self, inference: Inference, check: Check) -> Settling:
        settling = Settling(inference, self._answers_for(check.target))
        settling.resume(check.settled or ())
        return settling

    def _drawn(
        self, inference: Inference, check: Check, declaration: Declaration, how: Standard
    ) -> Check:
        search, count = inference.search, self._reference.cases_for(declaration)
        settling = Settling(inference, own := self._answers_for(check.target))
        if Trait.EXAMPLES in own.no:
            raise CannotInferError("refused")
        effort = min(max(count, _LEAST_EFFORT), _MOST_EFFORT)
        evidence = settling.by_reference(effort)
        inference.bench.renew()
        search.draw(count)
        search.vary(effort // 2)
        search.meet_equalities()
        search.shrink_notable(effort)
        trials = chosen(search, inference.rivals, count)
        shown = {trial.script for trial in search.examples}
        if check.declaration is None and shown.issuperset(trial.script for trial in trials):
            raise CannotInferError("all-shown" if search.space.is_finite else "nothing-new")
        how = self._standard(inference, how, declaration)
        how = how._replace(
            number_types=not (
                inference.form.tolerance or _leaves_type_open(trials, search.examples)
            ),
            tolerance=max(how.tolerance, inference.form.tolerance),
        )
        check = check._replace(request=inference.request, settled=settling.outcome)
        check = check._replace(cases=self._answered(trials, check, self._seed, how))
        if not check.cases:
            raise CannotInferError("not-comparable")
        self._entered.update(
            block for trial in (*trials, *search.examples) for block in trial.blocks
        )
        kept = settling.kept()
        weaker = {guess.weaker for guess in kept}
        self._accounts[check.target] = Account(
            check.target,
            check.cases,
            [
                guess
                for guess in kept
                if guess.name not in weaker and (guess.position or search.beyond([guess.name]))
            ],
            [
                (guess, ground)
                for guess in {guess.name: guess for guess in search.guesses}.values()
                if (ground := settling.grounds.get(guess.name, Ground.UNLIKELY))
                is not Ground.UNLIKELY
            ],
            inference.form.compared,
            unreached_lines(check.target, inference.sites, self._reference),
            list(open_questions(search, settling, evidence, check)),
            {
                guess.name: guess.words
                for guess in (*settling.first_guesses, *search.guesses, _EXAMPLES)
            },
        )
        return check

    def _standard(self, inference: Inference, how: Standard, declaration: Declaration) -> Standard:
        """What counts of a function follows from what the reference's does in the examples."""
        examples = inference.search.examples
        if not all(isinstance(wire.read_script(trial.script)[-1], Call) for trial in examples):
            if declaration.keeps_arguments:
                raise UnclearAnswerError(
                    Phrase("inputs.arguments-not-plain", name=inference.target)
                )
            return how
        shown = [trial.shown[-1] for trial in examples]
        is_procedure = inference.target in self._reference.outline.procedures()
        prints = any(seen.out for seen in shown)
        has_other_effect = prints or any(seen.files or seen.figures for seen in shown)
        changes = any(trial.shown[-1].changed for trial in inference.search.within())
        arguments = declaration.keeps_arguments
        if arguments is None:
            is_told = inference.form.shows_arguments or (
                not changes and inference.prose.has(_KEEPS_ARGUMENTS)
            )
            arguments = is_told or (is_procedure and (changes or not has_other_effect))
        return how._replace(value=not is_procedure, silence=prints, arguments=arguments)

    def _answered(
        self, trials: Sequence[Trial], check: Check, seed: int, how: Standard | None = None
    ) -> tuple[Case, ...]:
        """By the reference as it was written. Raises CannotInferError."""
        trials = [trial for trial in trials if len(trial.answer) <= MOST_BYTES]
        cases = [trial.case(how or check.standard)._replace(seed=seed) for trial in trials]
        cases = [case for case in cases if not any(map(obstacle_in, case.expectations))]
        scripts = [case.script for case in cases]
        try:
            replies = self._reference.repeatable_answers(scripts, check.request) if cases else []
        except UnsteadyError as error:
            raise CannotInferError("unsteady") from error
        pairs = zip(cases, replies, strict=True)
        return smallest_first(case._replace(answers=reply) for case, reply in pairs)

    def _fair(self, cases: Sequence[Case], check: Check) -> tuple[Case, ...]:
        if any(case.sample for case in check.cases):  # No exact draws are asked of a student.
            cases = [case for case in cases if not draws(case)]
        unfair = self._reference.fairness(check.request).unfair(cases)
        return tuple(case for case in cases if case not in unfair)


def _leaves_type_open(trials: Sequence[Trial], examples: Sequence[Trial]) -> bool:
    """Whether nothing says if it is 7 or 7.0: the reference gives both, or no example shows one."""

    def numbers(trial: Trial) -> list[float]:
        parts = parts_of([seen.value for seen in trial.shown])
        return [part for part in parts if type(part) is int or type(part) is float]

    kinds = {frozenset(map(type, numbers(trial))) for trial in trials} - {frozenset()}
    shown = [number for trial in examples for number in numbers(trial)]
    return len(kinds) > 1 or (bool(shown) and all(number % 1 for number in shown))
