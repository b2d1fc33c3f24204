"""Tells an author what was assumed of inferred inputs, and which questions are open."""

from collections.abc import Iterable, Iterator

from grader.authoring.proof.conclusion import Conclusion, Level
from grader.course.model import Suite
from grader.recorder.inputs.account import Account
from grader.recorder.inputs.questions import asked
from grader.words import Phrase


def asks_for_inference(suite: Suite) -> bool:
    return any(check.is_inferred for check in suite.checks)


def told(accounts: Iterable[Account], handle: str | None = None) -> Iterator[Conclusion]:
    """With the open questions, for an exercise that `grader build HANDLE` can take answers for."""
    for account in accounts:
        yield Conclusion(Level.NOTE, account.headline, [account])
        for question in account.questions if handle else ():
            advice = Phrase("verify.answer", handle=handle, name=question.name)
            yield Conclusion(Level.QUESTION, asked(question.check.cases[0]), [advice])
