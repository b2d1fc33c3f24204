"""Plans a check on growth: inputs of ever larger size, with the steps that the reference takes."""

import ast
import math
from collections.abc import Iterable, Sequence

from grader.course.model import Form
from grader.judge.compare import examine
from grader.judge.isolation import open_runner
from grader.judge.outline import names_in, nodes_in
from grader.judge.planned.growth import Count, Counter, Number, Rung, order_in_words
from grader.recorder.comparable import obstacle_in
from grader.recorder.inputs.forms.base import CannotInferError, UnclearAnswerError
from grader.recorder.inputs.inference import Inference
from grader.recorder.mutants.changes import Change, all_changes
from grader.recorder.mutants.mutants import mutants_in
from grader.recorder.planned import Brief
from grader.recorder.planned.growth.sources import MOST_BYTES, InputSource, like_small, of_functions
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.values import kind_of
from grader.words import Phrase

_EFFORT_FOR_A_SIZE, _EFFORT_TO_CHOOSE = 1_200_000, 20_000_000
_SMALL_CASES, _MOST_SOURCES, _TRYING_SIZE, _LEAST_RUNGS = 100, 10, 16, 3


def planned(brief: Brief) -> tuple[object, list[Phrase]]:
    declaration, reference = brief.declaration, brief.reference
    if declaration.inputs:
        rungs = _ladder(list(of_functions(declaration, brief.path, reference)), brief)
    else:
        rungs = _inferred(brief)
    standards = (check.standard for check in reversed(brief.others) if check.standard)
    standard = next(standards, Standard())
    rungs = _with_certain_answers(rungs, standard, brief)
    *_, before, last = rungs
    power = math.log(max(last.steps, 1) / max(before.steps, 1), last.size / before.size)
    orders = {(words := order_in_words(name)).key: words for name, *_ in last.cases}
    note = Phrase(
        "growth.note",
        check=brief.check.name,
        size=Number(last.size),
        factor=round(4**power, 1),
        orders=_Listed(orders.values()),
    )
    return [standard._asdict(), rungs], [note]


class _Listed(list[Phrase]):
    def worded(self, language: str) -> str:
        return ", ".join(phrase.worded(language) for phrase in self)


def _inferred(brief: Brief) -> list[Rung]:
    """What holds in all cases of the other checks is taken for a condition."""
    checks = [check for check in brief.others if check.form in (Form.EXAMPLES, Form.REFERENCE)]
    cases = [
        case for check in checks for case in check.cases[:: len(check.cases) // _SMALL_CASES + 1]
    ]
    cases = [case for case in cases if not any(seen.raised for seen in case.shown)]
    try:
        with Inference(brief.check.target, cases, brief.exercise, brief.reference, 0) as inference:
            if not (sources := _hardest(like_small(inference), cases, brief)):
                raise brief.fault("growth.no-inputs")
            rungs = _ladder(sources, brief)
    except (CannotInferError, UnclearAnswerError) as error:
        raise brief.fault("growth.no-inputs") from error
    if rungs[-1].steps <= max(rungs[0].steps, rungs[1].steps) and _repeats(brief):
        raise brief.fault("growth.flat")
    return rungs


def _repeats(brief: Brief) -> bool:
    """Whether the reference may take more steps for an input that has not been tried."""
    code = brief.reference.outline.code_of(brief.check.target)
    loops = (ast.For, ast.While, ast.comprehension)
    has_loop = any(isinstance(node, loops) for node in nodes_in(code))
    return has_loop or brief.check.target in names_in(code)


def _hardest(
    sources: Iterable[InputSource], small: Sequence[Case], brief: Brief
) -> list[InputSource]:
    """Each trait once, in the source that gives the reference the most work."""
    usual = {kind_of(case.shown[-1].value) for case in small}
    tried: list[tuple[InputSource, int]] = []
    with _counting(brief, _EFFORT_TO_CHOOSE) as counter:
        for source in sources:
            if steps := source.script(_TRYING_SIZE):
                count = counter.count(wire.write_script(steps))
                if (
                    _is_answered(count)
                    and not count.is_over
                    and kind_of(count.observed[-1].value) in usual
                ):
                    # A program may stop early on either answer, where the reference does not.
                    answer = count.observed[-1].value
                    traits = source.traits | {("answer", answer is True, answer is False)}
                    tried.append((source._replace(traits=traits), count.steps))
    tried.sort(key=lambda pair: (pair[0].is_narrow, -pair[1]))
    chosen: list[InputSource] = []
    for source, _ in tried:
        is_new = source.traits.difference(*(other.traits for other in chosen))
        if is_new and len(chosen) < _MOST_SOURCES and source.script(source.must_reach):
            chosen.append(source)
    return chosen


def _counting(brief: Brief, effort: int) -> Counter:
    """With Python's own `sum`, as students have it."""
    reference = brief.reference
    return Counter(reference.runner, brief.check.request, effort, reference.suite.given)


def _is_answered(count: Count) -> bool:
    return not any(seen.raised or seen.stopped or seen.forbidden for seen in count.observed)


def _ladder(sources: Sequence[InputSource], brief: Brief) -> list[Rung]:
    """Up to where an input gets too large, or the reference takes too many steps."""
    largest = min(max(source.sizes) for source in sources)
    rungs: list[Rung] = []
    errors: list[Exception] = []
    for size in sorted({size for source in sources for size in source.sizes if size <= largest}):
        rung = _rung(size, sources, brief, errors)
        if rung and rung.cases:
            rungs.append(rung)
        elif not rung or rungs or size > _TRYING_SIZE:
            is_near = rungs and not rung and size > 2 * rungs[-1].size
            half = _rung(size // 2, sources, brief, []) if is_near else None
            rungs += [half] if half and half.cases else []
            break
    if len(rungs) < _LEAST_RUNGS:
        raise next(iter(errors), brief.fault("growth.no-inputs"))
    return rungs


def _rung(
    size: int, sources: Sequence[InputSource], brief: Brief, errors: list[Exception]
) -> Rung | None:
    """None past a limit. `errors` is told of that, and of each input that is left out."""
    cases, most = [], 0
    with _counting(brief, _EFFORT_FOR_A_SIZE) as counter:
        for source in sources:
            if not (steps := source.script(size)):
                continue
            if len(script := wire.write_script(steps)) > MOST_BYTES:
                errors.append(brief.fault("growth.too-large", size=size, most=MOST_BYTES // 1000))
                return None
            count = counter.count(script)
            if count.is_over or count.observed[-1].stopped or count.raised("RecursionError"):
                errors.append(brief.fault("growth.too-slow", size=size))
                return None
            if raising := [seen for seen in count.observed if seen.raised]:
                errors.append(brief.reference.raised(steps, raising[0]))
            elif _is_answered(count):
                answers = wire.write_reply(seen._replace(probed={}) for seen in count.observed)
                cases.append((source.name, script.decode(), answers.decode()))
                most = max(most, count.steps)
    return Rung(size, most, cases)


def _with_certain_answers(rungs: Sequence[Rung], standard: Standard, brief: Brief) -> list[Rung]:
    """Without those that a right program might give otherwise."""

    def case_of(script: str, answers: str) -> Case:
        return Case(script.encode(), answers.encode(), standard)

    is_open = any(
        check.form is Form.PROPERTY or any(case.sample for case in check.cases)
        for check in brief.others
    )
    cases = [] if is_open else [case_of(*texts) for rung in rungs for _, *texts in rung.cases]
    cases = [
        case
        for case in cases
        if len(case.answers) <= MOST_BYTES and not any(map(obstacle_in, case.expectations))
    ]
    certain = set(cases) - brief.reference.fairness(brief.check.request).unfair(cases)
    certain -= _with_ties(cases, brief)
    return [
        rung._replace(
            cases=[
                (name, script, answers if case_of(script, answers) in certain else "")
                for name, script, answers in rung.cases
            ]
        )
        for rung in rungs
    ]


def _with_ties(cases: Sequence[Case], brief: Brief) -> set[Case]:
    """Those that the reference answers otherwise if it chooses the other of two equals."""
    reference, target = brief.reference, brief.check.target
    work, names = reference.submission, {target, *reference.outline.uses(target)}
    found: set[Case] = set()
    for mutant in mutants_in(work, all_changes, names) if cases else ():
        if mutant.change is Change.TIE:
            other = work._replace(sources=work.sources | {mutant.file or work.entry: mutant.source})
            with open_runner(reference.suite, other, reference.runner.workers) as runner:
                replies = list(runner.run([case.script for case in cases], brief.check.request))
            found.update(cases[len(replies) :])
            found.update(
                case for case, reply in zip(cases, replies, strict=False) if examine(case, reply)
            )
    return found
