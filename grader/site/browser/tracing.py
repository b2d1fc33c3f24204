"""The rows that the page steps through. `web/engine/steps.ts` makes moments of them."""

from collections.abc import Sequence

from grader import pipeline
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.feedback.cause import Facts
from grader.feedback.investigation import investigate
from grader.feedback.messages.evidence import case_of
from grader.feedback.rerunning import TRACE, Rerunner
from grader.hosts.browser.host import BrowserHost
from grader.script.trace import Row, Trace, read_trace
from grader.site.browser.running import Entry, unseen_run
from grader.site.browser.work import Fields, Work, place_for_page

NONE = {"case": "", "traces": (), "isCut": False}


def of_check(work: Work, name: str, workers: Workers) -> Fields:
    """Of the same case as the check's message shows."""
    suite, language = work.suite, work.language
    result, verdict = pipeline.judged(suite, work.files, workers, language, suite.filename)
    if verdict:
        _, findings, facts = investigate(suite, verdict, result, workers, language, None, None)
        for check, failure, *_ in (finding for finding in findings if finding.check.name == name):
            traces = Rerunner(suite, verdict.submission, None, workers).traces(check, failure)
            return _for_page(case_of(failure.steps), traces, facts)
    return NONE


def of_run(work: Work, seed: int, entries: Sequence[Entry], host: BrowserHost) -> Fields:
    seen = unseen_run(seed, work, host, entries, TRACE)
    traces = [read_trace(seen.probed.get(TRACE.name))]
    return _for_page(entries[-1].source or "", traces, work.facts(work.submission))


def _for_page(case: str, traces: Sequence[Trace], facts: Facts) -> Fields:
    places = {row.place for trace in traces for row in trace.rows}
    located = {place: place_for_page(facts.locate(place)) for place in places}
    rows = [
        [where | _fields(row) for row in trace.rows if (where := located[row.place])]
        for trace in traces
    ]
    return {"case": case, "traces": rows, "isCut": any(trace.is_cut for trace in traces)}


def _fields(row: Row) -> Fields:
    return {
        **{name: getattr(row, name) for name in ("call", "depth", "function", "printed", "after")},
        "startsCall": row.starts_call,
        "values": [(name, visible(text)) for name, text in row.values.items()],
        "returned": row.returned,
        "raised": row.raised,
    }
