"""Written JSON and CSV, numpy's random numbers, and figures."""

import pytest
from harness import check, diagnoses, examples_only, make_course
from inferring import recorded

WRITING = """
import csv, json
def save(scores):
    with open("out.json", "w") as file:
        json.dump({"names": sorted(scores), "mean": sum(scores.values()) / 3, "n": 2}, file)
    with open("out.csv", "w", newline="") as file:
        csv.writer(file).writerows([("name", "score"), *scores.items()])
"""
THROWING = """
import numpy as np
def throws(n):
    return np.random.randint(1, 7, size=n).tolist() + [int(np.random.default_rng().integers(99))]
"""
DRAWING = """
import matplotlib.pyplot as plt
def chart(names, counts):
    plt.bar(names, counts, label="count")
    plt.plot(names, [2] * len(names), label="norm")
    plt.ylabel("Votes")
    plt.legend()
    plt.savefig("votes.png")
    plt.show()
    plt.pie(counts, labels=names)
    plt.show()
"""
ANOTHER_DRAWING = """
import matplotlib
matplotlib.use("TkAgg")
import matplotlib.pyplot as plt
def chart(names, counts):
    figure, axes = plt.subplots(figsize=(3, 9))
    axes.plot(range(len(names)), [2] * len(names), "r--", label="norm")
    axes.bar(range(len(names)), counts, width=0.3, color="g", label="count")
    axes.set_xticks(range(len(names)), names)
    axes.set(title="Mine", ylabel="Votes")
    axes.legend()
    figure.tight_layout()
    figure.savefig("votes", dpi=900)
    plt.clf()
    plt.pie(counts, labels=names, startangle=33, autopct="%d")
    plt.close()
"""


@pytest.fixture(scope="module")
def writing(tmp_path_factory):
    statement = '```pycon\n>>> save({"Ada, A.": 1, "Bo": 3})\n```'
    return make_course(
        tmp_path_factory.mktemp("writing"), WRITING, statement, examples_only("save")
    )


@pytest.fixture(scope="module")
def drawing(tmp_path_factory):
    statement = """
        ```pycon
        >>> chart(["a", "b"], [1, 3])
        >>> chart(["c"], [2])
        ```
        """
    return make_course(
        tmp_path_factory.mktemp("drawing"), DRAWING, statement, examples_only("chart")
    )


def test_the_layout_of_json_and_csv_is_free(writing):
    source = WRITING.replace('"n": 2}, file', '"n": 2.0}, file, indent=2, sort_keys=True')
    source = source.replace(
        "writer(file)", r"writer(file, quoting=csv.QUOTE_ALL, lineterminator='\r\r\n')"
    )

    assert check(source.replace("/ 3", "* 0.1 * 10 / 3 + 1e-15"), course=writing).status == "passed"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("/ 3", "/ 2", "at ['mean']"),
        ('"n": 2', '"n": "2"', "at ['n']"),
        ("json.dump({", "file.write(str({", "'names'"),
        ('"score"', '"Score"', "row 1, column 2"),
        ("*scores.items()", "*list(scores.items())[:1]", "row 3, column 1"),
        ("writer(file)", "writer(file, delimiter=';')", "name;score"),
    ],
)
def test_their_content_is_not(writing, old, new, words):
    source = WRITING.replace(old, new).replace("}, file)", "}))" if "str(" in new else "}, file)")

    (cause,) = check(source, course=writing).causes

    assert (cause.diagnosis, words in cause.message) == ("wrong-output", True)


def test_a_cases_seed_is_numpys_too(tmp_path):
    checks = 'exercise = Exercise()\nexercise.agrees_with_reference("throws", st.integers(1, 9), cases=9)'
    course = make_course(tmp_path, THROWING, "Use np.random.seed(1).", checks)

    assert (
        check(
            THROWING.replace("import numpy as np", "import numpy.random, numpy as np"),
            course=course,
        ).score
        == 1
    )
    (cause,) = check(THROWING.replace("1, 7", "1, 6"), course=course).causes
    assert "numpy.random.seed(" in cause.message


def test_a_figure_counts_by_what_it_says_and_not_by_how_it_looks(drawing):
    assert check(ANOTHER_DRAWING, course=drawing).status == "passed"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("bar(names, counts", "bar(names, counts[::-1]", "figure[0].axes[0].plots[0].height[0]"),
        (
            'plt.savefig("votes.png")\n    plt.show()',
            'plt.show()\n    plt.savefig("votes.png")',
            "votes.png is empty",
        ),
        ("    plt.pie(counts, labels=names)\n", "", "1 figure; there should be 2"),
    ],
)
def test_a_wrong_figure_is_told_where(drawing, old, new, words):
    result = check(DRAWING.replace(old, new), course=drawing)

    assert (diagnoses(result), words in result.causes[0].message) == (["wrong-output"], True)


@pytest.mark.parametrize(("option", "count"), [("", 20), (", cases=300", 300), (", cases=25", 25)])
def test_a_target_that_may_draw_gets_few_cases_unless_its_author_names_a_number(
    tmp_path, option, count
):
    reference = "def f(n, table=None):\n    if table:\n        table.plot()\n    return n\n"
    checks = f'exercise = Exercise()\nexercise.agrees_with_reference("f", st.integers(){option})'
    (drawn,) = recorded(make_course(tmp_path, reference, "", checks)).suite.checks
    assert len(drawn.cases) == count
