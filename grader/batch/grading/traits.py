"""What is noted of a graded file, so that it can be weighed against its class."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from string import ascii_letters

from grader.batch.grading.jobs import NO_ANSWER, RIGHT, Traits
from grader.batch.similar.features import (
    build_of,
    features_in,
    number_for,
    readable_tree,
    wrong_answers,
)
from grader.course.diagnosis import Diagnosis
from grader.course.model import Check, Form, Suite
from grader.course.work.submission import Submission
from grader.execution.errors import WorkerError
from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.feedback.repair.syntax import mended
from grader.feedback.result import Result
from grader.judge.compare import examine
from grader.judge.failure import Mismatch
from grader.judge.isolation import open_runner
from grader.judge.outline import Outline, compiles, nodes_in
from grader.judge.verdict import Status
from grader.script.case import Case
from grader.script.steps import Run, source_of
from grader.script.values import show

_MOST_CASES = 150
"""Of one check."""
_TIME_SHARE = 0.1
_COMPARED_FORMS = frozenset((Form.EXAMPLES, Form.REFERENCE, Form.SCENARIO))
_NOT_WORTH_RUNNING = frozenset(
    (
        *(Diagnosis.UNREADABLE_FILE, Diagnosis.NOT_STARTED, Diagnosis.SYNTAX_ERROR),
        *(Diagnosis.FORBIDDEN_ACTION, Diagnosis.MISSING_NAME, Diagnosis.WRONG_SIGNATURE),
        *(Diagnosis.OUT_OF_MEMORY, Diagnosis.TOO_MUCH_OUTPUT, Diagnosis.TIMEOUT),
    )
)
_LUCKY_SHARE = 0.1

_Answered = list[tuple[Check, Case, str]]


def traits_of(suite: Suite, work: Submission, result: Result, workers: Workers) -> Traits:
    """All but `tried`. A target that fails is run once more, without stopping at a failure."""
    tree = readable_tree("\n".join(work.sources.values()))
    traits = Traits(list(features_in(tree)), list(wrong_answers(result)))
    if result.status is not Status.FAILED:
        return traits._replace(build=build_of(tree.body))
    work, mended_lines = _compiling(work)
    outline, answers, repeating = Outline.of(work), {}, []
    built = [mended_lines]
    for target, answered in _failing_targets(suite, work, result, workers, bool(mended_lines)):
        signs = "".join(sign for *_, sign in answered)
        forms = {check.form for check in suite.checks if check.target == target}
        shows_fault = signs.strip(RIGHT) or (mended_lines and forms <= _COMPARED_FORMS and signs)
        if shows_fault and 2 * signs.count(NO_ANSWER) <= len(signs):
            answers[target] = signs
        else:
            built.append(build_of(outline.code_of(target) or tree.body))
        if _is_right_on_examples_alone(answered):
            examples = (case for check, case, _ in answered if check.form is Form.EXAMPLES)
            repeating += [target] * _quotes(outline.code_of(target), examples)
    causes = (cause for cause in result.causes if mended_lines or cause.target not in answers)
    build = hash((*built, *(number_for(cause.summary) for cause in causes)))
    return traits._replace(build=build, answers=answers, repeating=repeating)


def compared_cases(suite: Suite, target: str) -> Iterator[tuple[Check, list[Case]]]:
    """Those on which the answers of a class are compared: a spread of the ones with one answer."""
    for check in suite.checks:
        if check.target == target and check.form in _COMPARED_FORMS:
            spread = check.cases[:: -(-len(check.cases) // _MOST_CASES) or 1]
            if cases := [case for case in spread if not (case.sample or case.asks_oracle)]:
                yield check, cases


def _compiling(work: Submission) -> tuple[Submission, int]:
    """Without a small syntax error, which hides all that it does; and the lines that took."""
    if work.notebooks or compiles(work.source) or not (texts := mended(work.source)):
        return work, 0
    count = sum(map(str.__ne__, work.source.split("\n"), texts[0].split("\n")))
    return work._replace(sources={**work.sources, work.entry: texts[0]}), count


def _failing_targets(
    suite: Suite, work: Submission, result: Result, workers: Workers, is_mended: bool
) -> list[tuple[str, _Answered]]:
    """One that cannot be run, or that always answers the same, has no answers."""
    lost = [check for check in result.checks if check.status is not Status.PASSED]
    found: dict[str, _Answered] = {check.target: [] for check in lost}
    causes = {check.name: check.diagnosis for check in lost}
    hopeless = {
        check.target
        for check in lost
        if (check.diagnosis or causes.get(check.explained_by or "")) in _NOT_WORTH_RUNNING
    }
    if wanted := [target for target in found if is_mended or target not in hopeless]:
        # The verdict stands, so a worker that is lost now only makes for a smaller group.
        untimed = suite._replace(total_seconds=None)
        with suppress(WorkerError), open_runner(untimed, work, workers) as runner:
            isolates, runner.isolates = runner.isolates, False
            found |= {target: _answered(suite, target, runner) for target in wanted}
            runner.isolates = isolates
            runner.hand_on()
    return list(found.items())


def _answered(suite: Suite, target: str, runner: Runner) -> _Answered:
    answered, distinct = [], set()
    for check, cases in compared_cases(suite, target):
        request = check.request._replace(seconds=_TIME_SHARE * suite.limits.seconds, budgeted=None)
        signs = ""
        replies = runner.run([case.script for case in cases], request)
        for reply, case in zip(replies, cases, strict=False):
            signs += _sign(case, reply)
            distinct.add(hash(reply))
        signs = signs.ljust(len(cases), NO_ANSWER)
        answered += [(check, case, sign) for case, sign in zip(cases, signs, strict=True)]
    # That says as little as no answer, unless it is the examples' own.
    is_fixed = len(distinct) == 1 and not _is_right_on_examples_alone(answered)
    return [] if is_fixed else answered


def _sign(case: Case, reply: bytes) -> str:
    if reply == case.answers:
        return RIGHT
    return (_remembered if len(case.script) + len(reply) < 2000 else _examined)(case, reply)


def _examined(case: Case, reply: bytes) -> str:
    if not (failure := examine(case, reply)):
        return RIGHT
    seen = failure.observed[-1]
    if failure.lines:
        answer = failure.lines[1]
    elif failure.difference and seen.value is None and failure.mismatch is Mismatch.TYPE:
        answer = seen.printed
    else:
        answer = show(failure.difference.actual) + show(seen.value) if failure.difference else ""
    if not answer:
        return NO_ANSWER
    return ascii_letters[number_for(answer) % len(ascii_letters)]


# Much of a class gives the same wrong answers.
_remembered = lru_cache(maxsize=8192)(_examined)


def _is_right_on_examples_alone(answered: _Answered) -> bool:
    """Whether on other input it does hardly better than a fixed answer would."""
    examples = [(case, sign) for check, case, sign in answered if check.form is Form.EXAMPLES]
    if not examples or any(sign != RIGHT for _, sign in examples):
        return False
    known = {_given(case) for case, _ in examples}
    others = [(case, sign) for _, case, sign in answered if _given(case) not in known]
    right = [case.answers for case, sign in others if sign == RIGHT]
    fixed = max(set(right), key=right.count, default=None)
    rest = [sign for case, sign in others if case.answers != fixed]
    return bool(rest) and rest.count(RIGHT) <= _LUCKY_SHARE * len(rest)


@lru_cache(maxsize=1024)
def _given(case: Case) -> frozenset[tuple[int, str]]:
    """The numbers and texts in its input, in whichever way it is written."""
    found: list[str] = []
    for step in case.steps:
        found += step.typed.splitlines() if isinstance(step, Run) else ()
        if source := source_of(step):
            found += _literals([readable_tree(source)]) or [source]
    return frozenset(enumerate(found))


def _quotes(code: Sequence[ast.stmt], examples: Iterable[Case]) -> bool:
    """Whether the code looks for the input of an example, or holds its answer."""
    tests: list[ast.AST] = []
    for node in nodes_in(code):
        match node:
            case ast.Compare(_, [ast.Eq() | ast.In()]) | ast.MatchValue() | ast.Dict():
                tests.append(node)
    tested, written = set(_literals(tests)), {text.strip() for text in _literals(code)}
    for case in examples:
        last = case.shown[-1]
        answer = _literals([readable_tree(show(last.value))]) or last.out.strip().splitlines()[-1:]
        if any(text in tested for _, text in _given(case)) or (answer and written >= {*answer}):
            return True
    return False


def _literals(code: Iterable[ast.AST]) -> list[str]:
    """Honest code is full of `True`, `False` and `None`, so those do not count."""
    values = (node.value for node in nodes_in(code) if isinstance(node, ast.Constant))
    return [str(value) for value in values if type(value) in (int, float, str)]
