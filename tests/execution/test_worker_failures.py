"""Process failures that cannot be had on demand are faked; nothing else is."""

import sys

import pytest
from harness import PROJECT, check

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a faked process has no handle")
REFERENCE = (PROJECT / "solutions/02_kleine_straat/kleine_straat.py").read_bytes()


@pytest.fixture
def result_with(fp, monkeypatch):
    monkeypatch.setenv("GRADER_WORKER", "spawn")

    def run(**behaviour):
        fp.keep_last_process(True)
        fp.register([fp.any()], **behaviour)
        return check(REFERENCE, 2)

    return run


def test_a_worker_that_cannot_start_is_an_error_with_every_check_listed(result_with, monkeypatch):
    def refuse(*_, **__):
        raise OSError("no more processes")

    monkeypatch.setattr("subprocess.Popen", refuse)
    result = result_with()
    assert (result.status, result.score, len(result.checks)) == ("error", 0, 7)


@pytest.mark.parametrize("reply", [b"", b"tr", b"\xff\xfe\n", b"true\n{]\n"])
def test_a_worker_that_fails_before_student_code_runs_is_an_error(result_with, reply):
    result = result_with(stdout=reply)
    assert result.status == "error"
    assert "the process for the program" in result.message


@pytest.mark.parametrize(
    ("reply", "diagnosis"),
    [
        (b'[]\n[{"value":[2,3', "exited"),
        (b"[]\n\x00garbage\n" * 3, "forbidden-action"),
        (b'[]\n[{"raised":7}]\n' * 3, "forbidden-action"),
        (b"[]\n[]\n" * 3, "forbidden-action"),
    ],
    ids=["dies mid-frame", "garbage", "wrong field", "no observation"],
)
def test_a_worker_that_breaks_down_later_earns_nothing(result_with, reply, diagnosis):
    result = result_with(stdout=b"true\nnull\n" + reply)
    assert (result.status, result.score) == ("failed", 0)
    assert result.checks[0].diagnosis == diagnosis
