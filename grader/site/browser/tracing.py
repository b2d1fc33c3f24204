"""The rows that the page steps through. `web/engine/steps.ts` makes moments of them."""

from collections.abc import Sequence
from itertools import count

from grader import pipeline
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.feedback.cause import Facts
from grader.feedback.drawings import svg
from grader.feedback.investigation import investigate
from grader.feedback.messages.evidence import case_of
from grader.feedback.rerunning import TRACE, Rerunner
from grader.hosts.browser.host import BrowserHost
from grader.script.drawings.model import drawing_in
from grader.script.observations import Observation
from grader.script.trace import ROW, Row, read_trace
from grader.site.browser.running import PromptEntry, unseen_run
from grader.site.browser.work import PageData, PupilsWork, place_for_page

NONE = {"case": "", "traces": (), "isCut": False, "drawing": None}


def of_check(work: PupilsWork, name: str, workers: Workers) -> PageData:
    """Of the same case as the check's message shows."""
    suite, language = work.suite, work.language
    result, verdict = pipeline.judged(suite, work.files, workers, language, suite.filename)
    if verdict:
        _, findings, facts = investigate(suite, verdict, result, workers, language, None, None)
        for check, failure, *_ in (finding for finding in findings if finding.check.name == name):
            steps = Rerunner(suite, verdict.submission, None, workers).followed(check, failure)
            return _for_page(case_of(failure.steps), steps, facts)
    return NONE


def of_run(
    work: PupilsWork, seed: int, entries: Sequence[PromptEntry], host: BrowserHost
) -> PageData:
    seen = unseen_run(seed, work, host, entries, TRACE)
    return _for_page(entries[-1].source or "", [seen], work.facts(work.submission))


def _for_page(case: str, steps: Sequence[Observation], facts: Facts) -> PageData:
    traces = [read_trace(seen.probed.get(TRACE.name)) for seen in steps]
    places = {row.place for trace in traces for row in trace.rows}
    located = {place: place_for_page(facts.locate(place)) for place in places}
    numbers = count(1)
    rows = [
        [
            where | _fields(row) | {"number": number}
            for row, number in zip(trace.rows, numbers, strict=False)
            if (where := located[row.place])
        ]
        for trace in traces
    ]
    is_cut = any(trace.is_cut for trace in traces)
    drawing = _drawing(steps[-1]) if steps else None
    return {"case": case, "traces": rows, "isCut": is_cut, "drawing": drawing}


def _drawing(last: Observation) -> PageData | None:
    """The empty picture, and each mark with the row that drew it: 0 where it was there before."""
    if not (drawing := drawing_in(last)) or not drawing.marks:
        return None
    view = svg.view_of([drawing])
    marks = [
        (mark.place.line if mark.place and mark.place.file == ROW else 0, svg.element(mark, view))
        for mark in drawing.marks
    ]
    return {"blank": svg.image(drawing.with_marks(()), view, ""), "marks": marks}


def _fields(row: Row) -> PageData:
    return {
        **{name: getattr(row, name) for name in ("call", "depth", "function", "printed", "after")},
        "startsCall": row.starts_call,
        "values": [(name, visible(text)) for name, text in row.values.items()],
        "returned": row.returned,
        "raised": row.raised,
    }
