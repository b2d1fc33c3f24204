"""The model-labelled student files in `submissions/` get the verdicts in `expected.tsv`."""

import csv

import pytest
from checker import checker_for
from harness import PROJECT, SUBMISSIONS

ROWS = list(csv.DictReader((SUBMISSIONS / "expected.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.fixture(scope="module")
def check():
    with checker_for(PROJECT) as checker:
        yield checker


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_verdict_diagnosis_and_score(check, row):
    result = check((SUBMISSIONS / row["file"]).read_bytes(), row["file"][0], seconds=0.5)

    assert result.max_score == 10
    if row["diagnosis"] == "pass":
        assert (result.status, result.score) == ("passed", 10)
        return
    assert result.status == "failed"
    assert result.causes[0].diagnosis in row["diagnosis"].split("|")
    assert result.score in {"zero": [0], "some": range(1, 10), "-": range(10)}[row["score"]]
    assert max(len(line) for cause in result.causes for line in cause.message.split("\n")) <= 78
