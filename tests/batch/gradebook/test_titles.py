import pytest
from batch.classroom import RIGHT

TWO_COLUMNS = "Student,ID,Section,{} (1),{} (2)\nPoints Possible,,,10,10\nAda,1,A,,\n"


@pytest.mark.parametrize("other", ["Examen", "Current Score"])
@pytest.mark.parametrize(
    "title",
    [
        *("Opdracht 1 en 2", "Exercise 1 and 2", "Opdracht 1 t/m 2", "Oef 1+2", "Opdrachten 1-2"),
        *("Opdracht 1 tot en met 2", "Opdracht 1 & opdracht 2", "Task en oefening 2"),
    ],
)
def test_a_column_for_several_exercises_is_not_that_of_the_first(run, title, other):
    roster = TWO_COLUMNS.format(title, other).replace("Score (2)", "Score")
    done = run({"Ada/task.py": RIGHT}, roster=roster)
    assert (done.status, "say with --column" in done.stderr) == (2, True)


def test_it_takes_their_total_or_what_the_instructor_says(run):
    roster = TWO_COLUMNS.format("Opdracht 1 en 2", "Current Score").replace("Score (2)", "Score")
    both = {"Ada/task.py": RIGHT, "Ada/halve.py": "def halve(n):\n    return 0\n"}
    assert run(both, roster=roster).table("gradebook.csv")[1]["Opdracht 1 en 2 (1)"] == "6.01"
    assert run({"Ada/task.py": RIGHT}, "--column", "Opdracht 1 en 2", roster=roster).status == 0


@pytest.mark.parametrize("title", ["Opdracht 1", "Opdracht 1 deel 2", "Opdracht 2: task"])
def test_another_number_in_a_title_makes_no_list(run, title):
    done = run({"Ada/task.py": RIGHT}, roster=TWO_COLUMNS.format(title, "Examen"))
    assert done.table("gradebook.csv")[1][f"{title} (1)"] == "10"
