import pytest
from checker import checker_for
from harness import PROJECT, check, diagnoses, examples_only, make_course

from grader import pipeline
from grader.course import locate
from grader.execution.workers import Workers

CUP = (PROJECT / "solutions/01_dobbelworp/dobbelworp.py").read_text()
HOUSE = (PROJECT / "solutions/03_full_house/full_house.py").read_text()
ANSWER = "return sorted(histogram(stenen).values()) == [2, 3]"
DRAW = "random.randint(1, 6)"


def changed(source, old, new):
    assert old in source
    return source.replace(old, new, 1)


@pytest.fixture(scope="module")
def checked():
    with checker_for(PROJECT) as checker:
        yield checker


@pytest.fixture
def only_cause(checked):
    def cause_of(source, exercise=3, **options):
        (cause,) = checked(source, exercise, **options).causes
        return cause

    return cause_of


@pytest.mark.parametrize(
    ("old", "new", "diagnosis", "words"),
    [
        (ANSWER, "print(sorted(histogram(stenen).values()) == [2, 3])", "prints-instead-of-returns", "Replace print"),
        (ANSWER, "sorted(histogram(stenen).values()) == [2, 3]", "returns-none", "return is missing"),
        (ANSWER, "if sorted(histogram(stenen).values()) == [2, 3]: return True", "returns-none", "reach a return"),
        (ANSWER, "return str(sorted(histogram(stenen).values()) == [2, 3])", "wrong-type", "without quotes"),
        (ANSWER, "return int(sorted(histogram(stenen).values()) == [2, 3])", "wrong-type", "of the type int"),
        (ANSWER, "return sorted(histogram(steenen).values())", "exception", "Did you mean stenen?"),
        (ANSWER, "return math.prod(histogram(stenen).values()) == 6", "exception", "import math"),
        (ANSWER, "return list(histogram(stenen))[5]", "exception", "positions 0 to n - 1"),
        (ANSWER, "histogram(stenen); return input()", "input-exhausted", "through its parameters"),
        (ANSWER, "histogram(stenen); return 10**5000", "wrong-type", "0x"),
        ("def is_full_house(stenen: list[int])", "def is_full_house(stenen, n)", "wrong-signature", "one parameter for each"),
        ("in sorted(stenen)", "in stenen", "wrong-order", "keys of histogram"),
        ("aantallen[ogen] = aantallen.get(ogen, 0)", "aantallen[str(ogen)] = aantallen.get(str(ogen), 0)", "wrong-type", "str in place of int"),
        (ANSWER, "histogram = histogram(stenen); return True", "exception", "takes the place of your function histogram"),
        ("    main()", "    print('test'); main()", "wrong-output", "before it asks"),
        ("    main()", "    main", "no-main-program", "main()"),
        ('== "__main__"', '== "main"', "no-main-program", "Write exactly"),
        ("lijn = input(VRAAG)", "lijn = '1 1 1 2 2'", "wrong-prompt", "does not ask"),
        ('lijn.split(" ")', "lijn.split(“ ”)", "syntax-error", "curly quote"),
        ("    lijn = input", "\xa0\xa0\xa0\xa0lijn = input", "syntax-error", "no-break space"),
        ('lijn.split(" ")]', 'lijn.split(" ")', "syntax-error", "brackets do not match"),
        ("    return aantallen", "   return aantallen", "syntax-error", "indented wrongly"),
    ],
)  # fmt: skip
def test_a_mistake_gets_one_message_that_names_it(only_cause, old, new, diagnosis, words):
    source = changed(HOUSE, old, new)
    cause = only_cause(source)
    assert cause.diagnosis == diagnosis
    assert words in " ".join(cause.message.split())
    assert "grader/" not in cause.message and "Traceback" not in cause.message


@pytest.mark.parametrize(
    ("old", "new", "diagnosis", "words"),
    [
        ("__init__", "_init_", "missing-name", "Did you mean __init__?"),
        ("__init__", "__innit__", "missing-name", "Did you mean __init__?"),
        ("class DobbelWorp", "class Dobbelworp", "missing-name", "Did you mean DobbelWorp?"),
        ("def nieuwe_worp", "def nieuweWorp", "missing-name", "Did you mean nieuwe_worp?"),
        ("__str__", "_str_", "missing-name", "Did you mean __str__?"),
        ("__isub__", "haal_weg", "missing-name", "has no __isub__"),
        ("def nieuwe_worp(self)", "def nieuwe_worp()", "wrong-signature", "lacks the parameter self"),
        ("return self", "return", "inplace-returns-none", "return self"),
        ("return str(getoond)", "print(getoond)", "prints-instead-of-returns", "__str__ prints"),
        (DRAW, "random.seed(1) or random.randint(1, 6)", "wrong-random-use", "calls random.seed"),
        (DRAW, "random.randint(1, 7)", "wrong-random-use", "from 7 possibilities"),
        (DRAW, "random.choices(range(1, 7))[0]", "wrong-random-use", "another way"),
        (DRAW, "random.randint(1, 6) and random.randint(1, 6)", "wrong-random-use", "number of random"),
        ("self.ogen[i] = random", "self.ogen[-1 - i] = random", "wrong-random-use", "another order"),
    ],
)  # fmt: skip
def test_a_mistake_in_a_class_gets_one_message_that_names_it(
    only_cause, old, new, diagnosis, words
):
    cause = only_cause(changed(CUP, old, new), 1, seconds=0.2)
    assert (cause.diagnosis, words in " ".join(cause.message.split())) == (diagnosis, True)


def test_a_main_program_that_is_indented_into_a_function_is_told_to_move_left(only_cause):
    cause = only_cause(changed(HOUSE, "\n\ndef main() -> None:\n", "").partition("if __name")[0])
    assert (cause.diagnosis, "far left" in cause.message) == ("no-main-program", True)


def test_a_function_that_reads_the_main_programs_variable_is_told_so(checked):
    functions = changed(HOUSE, "histogram(stenen).values", "histogram(worp).values")
    result = checked(functions.partition("def main")[0] + "worp = input().split()", 3)
    assert "worp gets its value only in your main program" in result.causes[0].message


def test_a_wrong_method_leads_and_not_the_loop_that_it_keeps_going(only_cause):
    cause = only_cause(changed(CUP, "self.ogen[i] = random", "ogen = random"), 1, seconds=0.2)
    assert (cause.name, cause.diagnosis) == ("DobbelWorp.throwing", "wrong-value")


def test_dice_from_zero_to_five_are_a_wrong_range(checked):
    source = changed(CUP, DRAW, "random.randint(0, 5)").partition("    def aantal_beurten")[0]
    result = checked(source + "    def aantal_beurten(self, a, w): return 0", 1)
    assert "off by exactly 1" in result.causes[0].message


def test_the_steps_for_an_object_are_short_and_can_be_pasted(only_cause):
    source = changed(CUP, "                break\n", "")
    cause = only_cause(source, 1)
    *steps, last = cause.case.split("\n")
    shown = []
    for program in (source, CUP):
        names = {}
        exec("\n".join([program, *steps]), names)
        shown.append(eval(last, names))
    assert len(steps) <= 4
    assert shown[0] != shown[1]
    assert all(repr(text) in cause.message for text in shown)


def test_an_endless_loop_is_shown_with_its_line(only_cause):
    cause = only_cause(changed(HOUSE, "    lijn = input(VRAAG)", "    while True:\n        pass"))
    assert (cause.diagnosis, cause.line) == ("timeout", 18)
    assert "full_house.py, line 18:\n    while True:" in cause.message


def test_a_syntax_error_has_its_line_and_a_caret(only_cause):
    cause = only_cause("x = 1\nif x == 1\n    pass\n")
    assert "line 2:\n    if x == 1\n             ^" in cause.message


def test_debug_prints_stand_beside_a_failure_with_their_escape_codes_disarmed(only_cause):
    cause = only_cause(
        changed(HOUSE, ANSWER, "print('\\x1b[2Jhere', histogram(stenen)); return True")
    )
    assert "Your code printed:\n    \\x1b[2Jhere {" in cause.message


def test_a_broken_helper_explains_what_depends_on_it(checked):
    result = checked(changed(HOUSE, "    return aantallen", ""), 3)
    assert diagnoses(result) == ["returns-none"]
    assert {check.status for check in result.checks if check.target == "main"} == {"skipped"}


def test_a_failure_on_a_private_case_stands_for_no_public_one():
    source = changed(HOUSE, "    return aantallen", "").encode()
    exercise = locate.find_exercise(locate.find_course(PROJECT), "3")
    with Workers([PROJECT]) as workers:
        suite = pipeline.suite_for(exercise, workers)
        checks = [
            check._replace(request=check.request._replace(budgeted=0))
            if check.target == "histogram"
            else check
            for check in suite.checks
        ]
        suite = suite._replace(checks=tuple(checks))
        result = pipeline.grade(suite, {suite.filename: source}, workers, "en", shown_as="a.py")
    assert [cause.target for cause in result.causes] == ["histogram", "is_full_house"]


def test_a_part_that_is_not_begun_is_said_so(checked):
    result = checked(
        HOUSE.partition("def is_full")[0] + "def is_full_house(stenen):\n    pass\n", 3
    )
    assert (result.score, diagnoses(result)) == (3, ["not-started", "no-main-program"])


def test_an_authors_hint_goes_with_its_known_mistake_only(only_cause):
    hinted = only_cause(changed(HOUSE, "== [2, 3]", "in ([2, 3], [5])"))
    other = only_cause(changed(HOUSE, "== [2, 3]", "in ([2, 3], [1, 4])"))
    assert ("Hint: Five equal" in hinted.message, "Hint" in other.message) == (True, False)


class TestText:
    LINE = "word " * 40 + 'one, two "three" four' + " word" * 40
    ASKS = "a = input('First: ')\nb = input('Second: ')\n"

    @pytest.fixture(scope="class")
    @classmethod
    def message(cls, tmp_path_factory):
        statement = f"```console\nFirst: 1\nSecond: 2\n{cls.LINE}\n```"
        root = tmp_path_factory.mktemp("course")
        make_course(root, f"{cls.ASKS}print({cls.LINE!r})", statement)
        with checker_for(root) as checker:
            yield lambda code: checker(cls.ASKS + code).causes[0].message

    def test_a_difference_deep_in_a_long_line_is_marked(self, message):
        lines = message(f"print({self.LINE.replace(',', '')!r})").split("\n")
        at = next(number for number, line in enumerate(lines) if line.strip() == "^")
        column = lines[at].index("^")
        assert (lines[at - 2][column], lines[at - 1][column]) == (",", " ")

    @pytest.mark.parametrize(
        ("old", "new", "words"),
        [(" two", "\ttwo", "a tab"), (" two", "\xa0two", "no-break"), ('"', "“", "quotation mark")],
    )
    def test_look_alike_characters_are_named(self, message, old, new, words):
        assert words in " ".join(message(f"print({self.LINE.replace(old, new)!r})").split())

    def test_prompt_typed_text_and_output_are_told_apart(self, message):
        rows = [
            "prompt:   First:",
            "typed:    1",
            "prompt:   Second:",
            "typed:    2",
            "output:   3",
        ]
        assert "\n    ".join(rows) in message("print(3)")

    def test_ten_million_lines_show_the_first_few(self, message):
        text = message("for i in range(10**7): print(i)")
        assert "far too much" in text and "output:   0\n" in text and len(text) < 1000

    def test_a_byte_that_is_no_text_is_an_ordinary_difference(self, message):
        assert "got:      \\xe0" in message("import sys; sys.stdout.buffer.write(b'\\xe0')")


def test_a_failed_assert_is_told_in_the_authors_words_though_the_last_call_gave_none(tmp_path):
    checks = """
        exercise = Exercise()

        @exercise.property(st.integers(), target="Stack", cases=5)
        def grows(student, item):
            stack = student.Stack()
            answer = stack.push(item)
            size = stack.size()
            stack.push(item)
            assert (answer, size) == (None, 1), "One push makes one item."
    """
    stack = "class Stack:\n def __init__(self): self.n = 0\n def push(self, x): self.n += 1\n def size(self): return self.n"
    make_course(tmp_path, stack, "", checks)
    (cause,) = check(stack.replace("+= 1", "+= 2"), course=tmp_path).causes
    assert cause.diagnosis == "wrong-value"
    assert "does not hold" in cause.summary and "One push makes one item." in cause.message


def test_a_fault_in_wording_is_not_shown_as_the_students(monkeypatch):
    monkeypatch.setattr("grader.feedback.messages.evidence.blocks", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        check("def histogram(stenen): return 1", 3)


def test_a_later_day_stands_among_the_steps_that_ran_on_it(tmp_path):
    program = """
        from datetime import date
        class Loan:
            def __init__(self): self._start = date.today()
            def days(self): return (date.today() - self._start).days * {}
    """.format
    statement = "```pycon today=2026-03-01\n>>> loan = Loan()\n```\n\n"
    statement += "```pycon today=2026-03-25\n>>> loan.days()\n24\n```\n"
    make_course(tmp_path, program(1), statement, examples_only("Loan"))

    message = check(program(2), course=tmp_path).causes[0].message

    assert message.count("In this test, today is") == 1
    assert "loan = Loan()\n    # today=2026-03-25\n    loan.days()" in message
