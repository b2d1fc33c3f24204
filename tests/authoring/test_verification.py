"""`grader verify`."""

import pytest
from harness import examples_only, make_course, write_files

EXERCISE, SOLUTIONS = "oefeningen/01_task", "solutions/01_task"
RIGHT = "def adult(age):\n    return not age < 18\n"
WRONG = "def adult(age):\n    return age > 18\n"


@pytest.fixture
def with_a_hole(adult, grader):
    checks = "from grader import Exercise\nexercise = Exercise()\nexercise.examples('adult')\n"
    statement = "```pycon\n>>> adult(18), adult(30), adult(3)\n(True, True, False)\n```\n"
    write_files(adult, {f"{EXERCISE}/README.md": statement, f"{EXERCISE}/checks.py": checks})
    grader("build")
    return adult


def test_a_sound_course_is_proven_and_nothing_is_written(grader, adult):
    wrong = "# diagnosis: wrong-value\n" + WRONG
    write_files(adult / SOLUTIONS, {"right/a.py": RIGHT, "wrong/b.py": wrong})
    before = {path: path.stat().st_mtime_ns for path in adult.rglob("*")}

    run = grader("verify")

    assert run.status == 0
    for proof in ("1 right solution accepted", "1 wrong solution diagnosed", "5 of 5 mutants"):
        assert proof in run.out
    assert {path: path.stat().st_mtime_ns for path in adult.rglob("*")} == before


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        (f"{SOLUTIONS}/right/a.py", WRONG, "a.py:2: should pass"),
        (f"{SOLUTIONS}/wrong/a.py", "# diagnosis: wrong-value\n" + RIGHT, "a.py: should fail"),
        (f"{SOLUTIONS}/wrong/a.py", WRONG, "a.py:1: has no `# diagnosis: NAME` line"),
        (f"{SOLUTIONS}/wrong/a.py", WRONG + "# diagnosis: timeout", "a.py:3: fails with wrong-v"),
        (f"{SOLUTIONS}/wrong/a.py", WRONG + "# diagnosis: oops", "a.py:3: there is no diagnosis"),
        (f"{SOLUTIONS}/task.py", RIGHT, "cases.jsonl: is older than the reference"),
        (f"{EXERCISE}/cases.jsonl", "", "cases.jsonl: is missing or damaged"),
        (f"{EXERCISE}/task.py", RIGHT, "task.py: the stub is solved"),
        (f"{EXERCISE}/task.py", WRONG, "task.py: the stub earns points"),
        (f"{EXERCISE}/task.py", "x = 1", "task.py: the stub has changed"),
        (f"{EXERCISE}/README.nl.md", "```pycon\n>>> adult(31)\nTrue\n```", "nl.md:2: this example"),
        (f"{EXERCISE}/README.nl.md", "Niets.", "nl.md: lacks the example on line 2"),
    ],
)
def test_a_problem_is_named_with_its_file(grader, adult, name, text, problem):
    write_files(adult, {name: text})

    run = grader("verify")

    assert run.status == 1
    assert problem in run.out
    assert run.out.endswith("1 exercise: 1 problem.\n")


def test_a_translation_may_translate_comments(grader, adult):
    write_files(adult / EXERCISE, {"README.nl.md": "```pycon\n>>> adult(30)  # oud\nTrue\n```"})

    assert grader("verify").status == 0


def test_a_stub_may_earn_what_the_author_allows(grader, adult):
    checks = adult / EXERCISE / "checks.py"
    checks.write_text(checks.read_text().replace("Exercise()", "Exercise(stub_points=1)"))
    write_files(adult / EXERCISE, {"task.py": WRONG})
    grader("build")

    assert grader("verify").status == 0


def test_a_survivor_is_shown_as_a_diff_that_can_be_pasted_as_a_mark(grader, with_a_hole):
    diff = "      @@ adult, line 2\n      - return age >= 18\n      + return age >= 17\n"

    run = grader("verify")
    assert (run.status, diff in run.out) == (1, True)
    assert "adult is checked by examples only" in run.out

    write_files(with_a_hole / SOLUTIONS, {"equivalent.txt": diff.replace("line 2", "line 9")})
    run = grader("verify")
    assert (run.status, "4 of 5 mutants caught, 1 marked" in run.out) == (0, True)


@pytest.mark.parametrize(
    "mark", ["@@ adult\n- return age >= 18\n+ return age > 18", "@@ other\n- return age >= 18"]
)
def test_a_mark_for_another_mutant_hides_nothing(grader, with_a_hole, mark):
    write_files(with_a_hole / SOLUTIONS, {"equivalent.txt": mark})

    run = grader("verify")

    assert run.status == 1
    assert "equivalent.txt:1: no surviving mutant needs this mark" in run.out


@pytest.mark.parametrize("text", ["#\nversion 2", "#\n- return", "#\n@@ adult"])
def test_a_mistake_among_the_marks_is_named_with_its_line(grader, adult, text):
    write_files(adult / SOLUTIONS, {"equivalent.txt": text})

    run = grader("verify")

    assert (run.status, "equivalent.txt:2: " in run.err) == (2, True)


def test_hidden_checks_catch_mutants_too(grader, with_a_hole):
    hidden = """
        from grader import Exercise
        exercise = Exercise()
        exercise.examples("adult", ">>> adult(17)\\nFalse")
        """
    write_files(with_a_hole / SOLUTIONS, {"hidden.py": hidden})

    assert grader("verify").status == 0


def test_a_mutant_that_loops_is_caught(grader, tmp_path):
    reference = "def f(n):\n    while n:\n        n = n[1:]\n    return n\n"
    make_course(tmp_path, reference, "```pycon\n>>> f('abc')\n''\n```", examples_only("f"), 0.1)
    grader("build")

    assert "+ n = n[0:]" not in (out := grader("verify").out)
    assert "+ n = n[2:]" in out


def test_a_law_that_breaks_down_on_a_wrong_answer_is_a_problem(grader, tmp_path):
    checks = """
        exercise = Exercise()
        @exercise.property()
        def points_at_the_letter(student):
            assert "a"[student.f()] == "a"
        """
    make_course(tmp_path, "def f():\n    return 0\n", checks=checks)
    grader("build")

    run = grader("verify")

    assert run.status == 1
    assert "would get no grade: oefeningen/01_task/checks.py:6: IndexError" in run.out


def test_a_broken_exercise_does_not_stop_the_others(grader, adult):
    write_files(adult, {"oefeningen/00_a/checks.py": "#\n1 / 0", "solutions/00_a/a.py": ""})

    run = grader("verify")

    assert (run.status, "mutants caught" in run.out) == (2, True)
    assert run.err == "grader: oefeningen/00_a/checks.py:2: ZeroDivisionError: division by zero\n"


@pytest.mark.parametrize(
    ("name", "targets"),
    [
        ("01_dobbelworp", ["DobbelWorp"]),
        ("02_kleine_straat", ["maak_uniek_en_sorteer", "is_kleine_straat", "main"]),
        ("03_full_house", ["histogram", "is_full_house", "main"]),
    ],
)
def test_the_original_examples_alone_leave_survivors(grader, dice, name, targets):
    checks = f"from grader import Exercise\n{examples_only(*targets)}"
    (dice / "oefeningen" / name / "checks.py").write_text(checks)
    (dice / "oefeningen/course.toml").write_text('language = "en"\n[limits]\nseconds = 0.1\n')

    assert "mutants passed every check" in grader("verify", name, "--course", dice).out


@pytest.mark.parametrize("stray", [f"{SOLUTIONS}/checks.py", f"{EXERCISE}/hidden.py"])
def test_checks_in_the_wrong_folder_stop_the_work(grader, adult, stray):
    (adult / EXERCISE / "checks.py").rename(adult / stray)

    for command in ("build", "check"):
        run = grader(command)
        assert (run.status, f"{stray}: is not read here; move it to" in run.err) == (2, True)


def test_a_mutant_that_only_breaks_a_tie_the_other_way_is_no_hole(grader, tmp_path):
    reference = """
        def longest(words):
            best = ""
            for word in words:
                if len(word) > len(best):
                    best = word
            return best
    """
    make_course(tmp_path, reference, "```pycon\n>>> longest(['an', 'apple', 'day'])\n'apple'\n```")
    grader("build")

    said = grader("verify").out

    assert "1 mutant chooses the other of two equals" in said
    assert "len(word) >= len(best)" not in said
