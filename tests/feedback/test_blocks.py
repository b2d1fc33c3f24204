import json

from grader.feedback.blocks import Captioned, Contrast, Paragraph, Printout, Snippet, as_text
from grader.feedback.result import CheckResult, Result, from_json, to_json
from grader.judge.verdict import Status

SENTENCE = "A sentence that is too long for one line of a terminal. " * 2 + "It ends here."
BLOCKS = (
    Paragraph(SENTENCE),
    Snippet("line 2:", ("if 名 == 1", "SyntaxError"), 5),
    Contrast("", (Captioned("expected", "expected:", "ab"), Captioned("actual", "got:", "a")), 1),
    Printout("It went so:", (Captioned("output", "output:", "word " * 14),)),
)
CHECK = CheckResult("f.examples", "example", "f", "", Status.FAILED, 0, 1, blocks=BLOCKS)
RESULT = Result(None, "01_task", Status.FAILED, 0, 1, (CHECK,))


def test_text_is_wrapped_and_marked_only_when_it_is_laid_out():
    assert as_text(BLOCKS).split("\n") == [
        "A sentence that is too long for one line of a terminal. A sentence that is",
        "too long for one line of a terminal. It ends here.",
        "",
        "line 2:",
        "    if 名 == 1",
        "          ^",
        "    SyntaxError",
        "",
        "    expected: ab",
        "    got:      a",
        "               ^",
        "",
        "It went so:",
        "    output:   " + " ".join(["word"] * 12),
        "              word word",
    ]


def test_blocks_come_through_json_as_they_are():
    assert from_json(json.loads(json.dumps(to_json(RESULT)))) == RESULT
