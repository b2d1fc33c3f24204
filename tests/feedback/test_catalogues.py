import re
import string

import pytest
from harness import PROJECT

from grader.course.diagnosis import Diagnosis
from grader.feedback import en, exceptions, nl, syntax

SOURCE = "".join(
    path.read_text("utf-8")
    for path in (PROJECT / "grader").rglob("*.py")
    if path.name not in ("nl.py", "en.py")
)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def test_both_languages_have_the_same_entries_with_the_same_blanks():
    assert list(nl.WORDS) == list(en.WORDS)
    for key, dutch in nl.WORDS.items():
        assert placeholders(dutch) == placeholders(en.WORDS[key]), key
        assert dutch.count("\n") == en.WORDS[key].count("\n"), key


def test_every_key_that_the_code_names_is_in_the_catalogue():
    named = set(
        re.findall(r'(?:\bsay\([\w.]+, |StudentError\(|Diagnosis\.\w+, )"([\w.-]+)"', SOURCE)
    )
    groups = {key.partition(".")[0] for key in nl.WORDS}
    named = {key for key in named if key.partition(".")[0] in groups}
    named |= {f"exception.{key}" for *_, key in exceptions._PLAIN_WORDS}
    named |= {f"syntax.{key}" for _, key in syntax._BY_MESSAGE}
    assert len(named) > 80
    assert named <= nl.WORDS.keys()


@pytest.mark.parametrize("diagnosis", Diagnosis)
def test_every_diagnosis_can_be_given(diagnosis):
    feedback = "".join(path.read_text("utf-8") for path in PROJECT.glob("grader/feedback/*.py"))
    assert f"Diagnosis.{diagnosis.name}," in feedback
