"""What `grader build` looks at and renews, beside the recording."""

import pytest
from harness import make_course, write_files

from grader.version import VERSION

WHEEL = "tools/oefengrader-{}-py3-none-any.whl"


@pytest.mark.parametrize(
    ("before", "after"), [("1.1.0", VERSION), (VERSION, VERSION), ("11.0", "11.0")]
)
def test_the_wheel_that_a_courses_ci_installs_can_read_the_recording(grader, adult, before, after):
    lines = "numpy  # for 3\n./{}\n"
    write_files(
        adult, {"requirements.txt": lines.format(WHEEL.format(before)), WHEEL.format(before): b"PK"}
    )

    said = grader("build").out

    assert (adult / "requirements.txt").read_text() == lines.format(WHEEL.format(after))
    assert list((adult / "tools").iterdir()) == [adult / WHEEL.format(after)]
    assert ("requirements.txt now names" in said) == (before != after)


def test_a_mistake_in_a_hidden_check_does_not_wait_for_grade(grader, adult):
    hidden = """
        from hypothesis import strategies as st
        from grader import Exercise
        exercise = Exercise()

        @exercise.property(st.integers(0, 99))
        def grown_up(student, age):
            student.adult(age) == (age >= 18)
    """
    write_files(adult, {"solutions/01_task/hidden.py": hidden})

    run = grader("build")

    assert (run.status, "hidden.py:7" in run.err) == (2, True)


def test_an_answer_has_changed_only_where_the_old_one_now_fails(grader, tmp_path):
    reference = "def root(n):\n    return n ** 0.5{}\n"
    checks = "exercise = Exercise()\nexercise.agrees_with_reference('root', always=[(2,), (3,)])"
    make_course(tmp_path, reference.format(""), "", checks)
    grader("build")

    def after(change):
        write_files(tmp_path, {"solutions/01_task/task.py": reference.format(change)})
        return "expects another answer in 2 cases" in grader("build").out

    assert [after(" + 1e-14"), after(" + 1")] == [False, True]
