"""What a student should know, though it costs no points."""

from grader.course.model import MAIN
from grader.course.visible import clipped, visible
from grader.feedback.catalogue import say
from grader.judge.verdict import Status, Verdict


def remarks(verdict: Verdict, language: str) -> tuple[str, ...]:
    submission, found = verdict.submission, []
    if submission.refused_encoding:
        found.append(say(language, "remark.encoding", encoding=submission.refused_encoding))
    if submission.mixed_tabs:
        found.append(say(language, "remark.tabs"))
    changers = dict.fromkeys(one.check.target for one in verdict.outcomes if one.changed_arguments)
    found += [say(language, "remark.argument", target=target) for target in changers]
    main_failed = any(
        one.check.target == MAIN and one.status is not Status.PASSED for one in verdict.outcomes
    )
    for problem in () if main_failed else verdict.load_problems[:1]:
        if problem.raised and problem.raised.line:
            kinds, message, line = problem.raised
            error = clipped(visible(f"{kinds[0]}: {message}", keep=""), 120)
            found.append(say(language, "remark.top-level-error", line=line, error=error))
        elif problem.stopped and problem.stopped.reason != "input":
            found.append(say(language, "remark.top-level-stopped"))
    return tuple(found)
