import pytest
from harness import examples_only, make_course

from grader import pipeline
from grader.course import locate
from grader.execution.workers import Workers
from grader.feedback.investigation import investigate
from grader.feedback.repair.rewrites import with_helpers, without_slip

RIGHT = """import math
class Pot:
    def __init__(self):
        self.coins = 0
    def __iadd__(self, coins):
        self.coins += coins
        return self
    def tell(self):
        print(f"{math.floor(self.coins)} coins", "in all")
"""
STATEMENT = "```pycon\n>>> pot = Pot()\n>>> pot += 2.5\n>>> pot.tell()\n2 coins in all\n```\n"


@pytest.mark.parametrize(
    "slip", [("import math\n", ""), ("        return self\n", ""), ('f"', '"'), ("Pot", "Pott")]
)
def test_a_slip_that_is_no_edit_of_one_expression_is_undone(tmp_path, slip):
    course = make_course(tmp_path, RIGHT, STATEMENT, examples_only("Pot"))
    (exercise,), source = locate.exercises(locate.find_course(course)), RIGHT.replace(*slip)
    with Workers() as workers:
        suite = pipeline.suite_for(exercise, workers)
        result, verdict = pipeline.judged(suite, {"task.py": source.encode()}, workers, "en", "")
        _, (finding,), facts = investigate(suite, verdict, result, workers, "en", None, None)
    assert without_slip(finding, facts.outline, source) == RIGHT


def test_a_helper_of_the_reference_brings_what_it_needs_and_no_main_program():
    reference = (
        "import math\nSIDES = 6\nn = int(input())\ndef half():\n    return math.ceil(SIDES)\n"
    )
    assert with_helpers("def half():\n    pass\nprint(half())", reference, ("half",)) == (
        "import math\nSIDES = 6\ndef half():\n    return math.ceil(SIDES)\nprint(half())"
    )
