"""Answers the page's calls, as the commands answer a terminal's."""

import json
import pickle
from functools import lru_cache
from pathlib import Path

from grader import explaining, pipeline
from grader.course.model import LANGUAGES, Check, Course, Exercise, Form, Kind, Limits, Suite
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.feedback.blocks import Paragraph
from grader.feedback.places import in_words
from grader.feedback.result import to_json
from grader.hosts.browser.host import BrowserHost
from grader.hosts.inside.machine import FramePipe
from grader.hosts.wasm.inside.channel import FRAMES
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.script.steps import Call
from grader.site.browser import tracing
from grader.site.browser.problems import problems
from grader.site.browser.running import PromptEntry, RunEnd, Sitting
from grader.site.browser.work import SUITE, PageData, PupilsWork, place_for_page
from grader.words import FOLDER, say, texts_of

_NOWHERE = Path("/nowhere")


class Desk:
    def __init__(self) -> None:
        self._channel = FramePipe(FRAMES, FRAMES)
        self._host = BrowserHost(self._channel)
        self._sitting: Sitting | None = None
        for language in LANGUAGES:  # Some advice names a command, and a page has none.
            own = texts_of(FOLDER / "browser.toml", language)
            texts_of(FOLDER / "cause.toml", language).update(own)
        with Workers(host=self._host) as workers:
            _warm_up(workers)

    def answer(self) -> None:
        request = json.loads(self._channel.receive())
        work, self._host.is_shallow = _work_in(request), False
        try:
            answer = self._answer(request, work)
        except WorkerError as error:
            key = "engine.too-deep" if self._host.is_shallow else "engine.cannot"
            answer = _without_verdict(request["kind"], say(work.language, key, problem=error))
        self._host.tell({"kind": "answer", "answer": answer})

    def _answer(self, request: PageData, work: PupilsWork) -> object:
        entries = [PromptEntry(**entry) for entry in request.get("entries", ())]
        with Workers(host=self._host) as workers:
            match request["kind"]:
                case "check":
                    return self._check(work, workers)
                case "run":
                    return self._run(request["id"], entries, work)
                case "explain":
                    return _explained(work, workers)
                case "trace-check":
                    return tracing.of_check(work, request["check"], workers)
                case "trace-run":
                    return tracing.of_run(work, request["id"], entries, self._host)
        return problems(work)

    def _check(self, work: PupilsWork, workers: Workers) -> PageData:
        exercise, suite, _, language = work
        result = pipeline.grade(
            suite, work.files, workers, language, shown_as=suite.filename, exercise=exercise
        )
        doubts = [say(language, "engine.shallow")] if self._host.is_shallow else []
        return to_json(result._replace(remarks=(*result.remarks, *doubts)))

    def _run(self, seed: int, entries: list[PromptEntry], work: PupilsWork) -> PageData:
        sitting, self._sitting = self._sitting, None
        if sitting and not sitting.leads_to(seed, entries):
            sitting.close()
            sitting = None
        sitting = sitting or Sitting(seed, work, self._host)
        sitting.work = work
        answer = sitting.run(entries)
        if answer.get("isOver"):
            sitting.close()
        else:
            self._sitting = sitting
        return answer


def _warm_up(workers: Workers) -> None:
    """A first check is slow, as the browser compiles what it meets. So it is not the pupil's."""
    cases = (
        Case.recorded([Call("f", [[n]])], [Observation(n % 19)], Standard()) for n in range(20)
    )
    check = Check("f", Form.EXAMPLES, Kind.EXAMPLE, "f", 1, {}, tuple(cases))
    files = {"f.py": b"def f(items):\n    return sum(sorted(set(items)))\n"}
    pipeline.grade(Suite("", "f.py", Limits(), (check,)), files, workers, "en", shown_as="f.py")


def _work_in(request: PageData) -> PupilsWork:
    suite, is_exam = _suite_of(request["exercise"])
    targets = tuple((name, frozenset(targets)) for name, targets in request["targets"])
    course = Course(_NOWHERE, _NOWHERE, {}, request["language"], suite.limits)
    course = course._replace(is_exam=is_exam, targets=() if suite.variants else targets)
    exercise = Exercise(course, suite.exercise, _NOWHERE, _NOWHERE / suite.filename, _NOWHERE)
    texts = {file["name"]: file["text"].encode(errors="replace") for file in request["files"]}
    return PupilsWork(exercise, suite, texts, request["language"])


@lru_cache(2)
def _suite_of(exercise: str) -> tuple[Suite, bool]:
    suite, is_exam = pickle.loads(Path(SUITE.format(exercise)).read_bytes())
    return suite, is_exam


def _explained(work: PupilsWork, workers: Workers) -> PageData:
    exercise, suite, _, language = work
    found = explaining.explain(suite, work.files, workers, language, suite.filename, exercise)
    advice = say(language, "engine.no-line") if found.check else ""
    if found.location:
        key = "explain.mendable" if found.is_mendable else "explain.line"
        advice = say(language, key, place=in_words(found.location, language))
    place = place_for_page(found.location)
    return {"check": found.check and found.check.name, "place": place, "advice": advice}


def _without_verdict(kind: str, said: str) -> object:
    """The answer to a call of this kind, where the program is not to blame."""
    if kind == "run":
        return RunEnd("failed", [Paragraph(said)]).for_page(is_over=True)
    return {"check": None, "place": None, "advice": said} if kind == "explain" else tracing.NONE
