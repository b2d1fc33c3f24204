from datetime import timedelta

import pytest

from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report.cohort.model import Adjustment, Cohort, Feedback, Grade, Lateness, Listing, Mark
from grader.report.cohort.pages import Views, render_block
from grader.report.cohort.tally import Tally
from grader.report.cohort.text import commented_code
from grader.words import Words

COHORT = Cohort("Exam", "en", {"01_task": 10})
CHECKS = (
    CheckResult("a.examples", "example", "a", "examples", Status.FAILED, 0, 4, summary="Wrong."),
    CheckResult("a.more", "property", "a", "more", Status.SKIPPED, 0, 2, explained_by="a.examples"),
    CheckResult(
        "b.examples", "example", "b", "ex", Status.SKIPPED, 0, 4, explained_by="a.examples"
    ),
)
MARKED = Mark(
    Result("Ada", "01_task", Status.FAILED, 0, 10, CHECKS, "task.py"),
    7.2,
    Status.FAILED,
    listings=(Listing("def a(n):\n    return n\n"),),
    late=Lateness(timedelta(hours=3), 10),
    adjustments=(
        Adjustment(extra=-1, comment="Missing colon", is_marked=True),
        Adjustment(score=9, comment="Nearly.", is_marked=True),
        Adjustment(comment="Twice <n>.\nSee me.", line=2, is_marked=True),
    ),
    marked=8,
)


def feedback(mark):
    row = Grade("Ada", "", (mark.score,), mark.status, mark.score, 0, full_name="Ada")
    return Feedback(row, (mark,))


def written(mark):
    (rendered,), _ = render_block(COHORT, [Views(feedback(mark), feedback(mark))])
    return rendered.own.text, rendered.own.page.decode()


def test_the_text_goes_from_the_automatic_score_through_marks_and_lateness_to_the_final_one():
    text, _ = written(MARKED)
    assert "0 of 10" not in text and text.splitlines()[-10:] == [
        "",
        "Automatic score: 0.",
        "After marking:",
        "-1 point. Missing colon",
        "9 of 10 points. Nearly.",
        "Line 2: Twice <n>.",
        "See me.",
        "That makes 8.",
        "Handed in 3h late, which costs 10% of the score.",
        "This exercise counts as 7.2 of 10 points.",
    ]


def test_a_comment_stands_under_its_line_as_text():
    assert "    return n<q>Twice &lt;n&gt;.\nSee me.</q>" in written(MARKED)[1]
    code = commented_code("", [MARKED], Words("en"))
    assert code.endswith("    return n\n# ^^^ line 2: Twice <n>.\n# ^^^ See me.\n")


def test_work_in_doubt_tells_no_final_score():
    doubt = Adjustment(doubt="Your teacher still has to look at this.", is_marked=True)
    mark = MARKED._replace(score=None, status=Status.ERROR, marked=None, adjustments=(doubt,))
    assert all(doubt.doubt in own and "counts as" not in own for own in written(mark))


def test_a_check_that_was_not_tried_says_why():
    page = written(MARKED)[1]
    assert "(not tried, because of the mistake below)" in page
    assert "(not tried: mend a first)" in page


def test_a_check_that_fails_through_another_function_names_that():
    checks = (CHECKS[0], CHECKS[2]._replace(status=Status.FAILED))
    assert (
        "(mend a first)"
        in written(MARKED._replace(result=MARKED.result._replace(checks=checks)))[1]
    )


def test_means_and_statuses_are_of_the_final_marks_and_mistakes_of_the_code():
    tally = Tally(COHORT)
    tally.add(feedback(MARKED))
    tally.add(feedback(MARKED._replace(score=10, status=Status.PASSED)))
    own = tally.exercises["01_task"]
    assert (own.mean, own.statuses) == (pytest.approx(8.6), {"failed": 1, "passed": 1})
    assert len(own.mistakes()[0].students) == 2
