import random

import pytest
from batch.classroom import RIGHT
from disguises import disguised
from harness import SUBMISSIONS
from hypothesis import given
from hypothesis import strategies as st

from grader.batch.similar.clusters import Lookalikes
from grader.batch.similar.features import features_of

PROGRAMS = [
    (SUBMISSIONS / name).read_text("utf-8")
    for name in ("2/guarded.py", "3/counter.py", "1/flags.py")
]
OWN_WAY = """
def step(total, rest):
    return total + 2, rest - 1

def double(n):
    total = 0
    rest = n % 1000
    while rest > 0:
        total, rest = step(total, rest)
    if n >= 1000:
        total += (n - n % 1000) * 3
    return total
"""


PLAIN = [
    f"def double(n):\n    {body}\n"
    for body in ("return 2 * n", "return n + n", "twice = 2 * n\n    return twice")
]


def matches(sources, stub="", reference=""):
    comparison = Lookalikes(stub, reference)
    for author, source in enumerate(sources):
        comparison.add(author, features_of(source))
    return [tuple(sorted(ring.members)) for ring in comparison.rings()]


@given(st.sampled_from([*PROGRAMS, OWN_WAY]), st.integers())
def test_renaming_reordering_comments_and_layout_change_no_feature(source, seed):
    assert (
        features_of(disguised(source, set(), random.Random(seed))).keys()
        == features_of(source).keys()
    )


@given(st.text("def(x):=1+\n \"'[]#\0é", max_size=60))
def test_any_text_has_features_on_its_own_lines(source):
    assert all(
        1 <= line <= source.count("\n") + 1
        for lines in features_of(source).values()
        for line in lines
    )


def test_a_copy_is_found_with_a_line_added_or_with_a_syntax_error():
    assert matches([OWN_WAY, *PROGRAMS, OWN_WAY + "print('done')\n"]) == [(0, 4)]
    broken = OWN_WAY.replace("> 0:", "> 0")
    assert matches([broken, *PROGRAMS, broken.replace("total", "som")]) == [(0, 4)]


def test_the_stub_short_answers_and_what_many_write_count_for_nothing():
    assert matches([OWN_WAY, OWN_WAY, *PROGRAMS], stub=OWN_WAY) == []
    assert matches([RIGHT, RIGHT, *PROGRAMS]) == []
    assert matches([*[OWN_WAY] * 6, *PROGRAMS]) == []


@pytest.mark.parametrize(("copies", "others"), [(8, 120), (12, 48), (40, 160), (4, 12)])
def test_a_solution_that_went_round_is_one_cluster_though_each_copy_is_changed(copies, others):
    changed = (f"{OWN_WAY}print(double({n}))\n" for n in range(copies))
    copied = [disguised(source, set(), random.Random(source)) for source in changed]
    assert matches([*copied, *PLAIN * (others // 3)]) == [tuple(range(copies))]


def test_many_who_write_what_comes_naturally_are_no_cluster():
    assert matches([*[OWN_WAY] * 12, *PLAIN * 16], reference=OWN_WAY) == []
    assert matches([*[OWN_WAY] * 40, *PLAIN * 7]) == []


def test_two_who_write_a_short_answer_as_others_nearly_do_are_no_pair():
    loops = ("i, v in enumerate(seq)", "i, v in zip(range(len(seq)), seq)")
    ways = [
        f"def search(x, seq):\n  for {loop}:\n    if {test}:\n      return i\n  return {end}"
        for loop in loops
        for test in ("x <= v", "v >= x", "not x > v")
        for end in ("len(seq)", "i + 1")
    ]
    assert matches([*ways, ways[-1], *PLAIN * 4]) == []


def test_two_who_make_one_slip_in_the_usual_solution_are_no_pair():
    slipped = OWN_WAY.replace(">= 1000", "> 1000")
    assert matches([slipped, slipped, *[OWN_WAY] * 8, *PLAIN], reference=OWN_WAY) == []


def test_a_program_too_deep_to_read_stops_nothing():
    assert matches(["x = " + "1 + " * 2000 + "1", "(" * 500]) == []


def test_a_pair_is_shown_with_its_rare_wrong_answer_and_changes_no_grade(run):
    copy = disguised(OWN_WAY, {"double"}, random.Random(1))
    files = {f"s{n}.py": RIGHT for n in range(8)} | {"ada.py": OWN_WAY, "bas.py": copy}
    done = run(files, "--exercise", 1)
    (row,) = done.table("similar.csv")
    assert list(row) == ["exercise", "student", "other", "similarity", "cluster"]
    assert float(row.pop("similarity")) > 0.9
    assert list(row.values()) == ["01_task", "ada", "bas", "1"]
    assert "The same rare wrong answer for: <code>double(" in (done.out / "report.html").read_text(
        "utf-8"
    )
    assert 'class="marked"' in (done.out / "report.html").read_text("utf-8")
    assert done.scores["ada"] == run({"ada.py": OWN_WAY}, "--exercise", 1).scores["ada"]


def test_members_of_a_group_are_no_pair(run):
    files = {"Team 1/task.py": OWN_WAY, "Cleo/task.py": OWN_WAY + "# mine"}
    done = run(files, groups="Name,Group\nAda,Team 1\nBas,Team 1\nCleo,\n")
    assert [(row["student"], row["other"]) for row in done.table("similar.csv")] == [
        ("Team 1", "Cleo")
    ]
