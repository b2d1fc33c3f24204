import re
from datetime import timedelta
from string import Formatter

import pytest
from harness import PROJECT

from grader.course.diagnosis import Diagnosis
from grader.words import FOLDER, Phrase, Words, texts_of

CATALOGUES = sorted(FOLDER.rglob("*.toml"))
KEYS = {f"{path.stem}.{key}" for path in CATALOGUES for key in texts_of(path, "en")}
SOURCE = "".join(
    path.read_text("utf-8")
    for path in (PROJECT / "grader").rglob("*")
    if path.suffix in (".py", ".html")
)


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda path: path.stem)
def test_each_language_has_every_text_with_the_same_blanks(catalogue):
    def outline(language):
        return {
            key: ({name for _, name, _, _ in Formatter().parse(text) if name}, "\n" in text)
            for key, text in texts_of(catalogue, language).items()
        }

    assert outline("nl") == outline("en")


def test_every_key_that_the_code_names_is_in_a_catalogue():
    before = r"""(?:\bsay\(\s*[\w.]+,|words\(|Phrase\(|Diagnosis\.\w+,)\s*["']"""
    named = set(re.findall(before + r"""([\w-]+\.[\w.-]*\w)["']""", SOURCE))
    assert len(named) > 150
    assert named - KEYS == set()


def test_each_reason_to_stop_has_its_words_and_no_other_has():
    named = set(re.findall(r"""(?:StopError\(\s*"|["']stop\.)([\w-]+)""", SOURCE))
    assert {f"stop.{key}" for key in named} == {key for key in KEYS if key.startswith("stop.")}


@pytest.mark.parametrize("diagnosis", Diagnosis)
def test_every_diagnosis_can_be_given(diagnosis):
    assert f"(Diagnosis.{diagnosis.name}," in re.sub(r"\(\s+", "(", SOURCE)


def test_numbers_nouns_and_delays_follow_the_language():
    dutch = Words("nl")
    assert dutch("own.added", extra=1.0) == "Je lesgever gaf 1 punt extra."
    assert dutch("own.added", extra=1.5) == "Je lesgever gaf 1,5 punten extra."
    assert dutch.show(timedelta(hours=25, minutes=3)) == "1d 1u 3m"
    assert Words("en").show(100.0) == "100"


def test_a_phrase_in_a_phrase_gets_the_same_language():
    phrase = Phrase("error.course", problem=Phrase("place.line", line=3))
    assert phrase.worded("nl").endswith("regel 3")
    assert str(phrase).endswith("line 3")
