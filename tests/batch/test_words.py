from string import Formatter

from grader.batch.words import WORDS, Reason
from grader.course.model import LANGUAGES


def test_each_language_has_every_text_with_the_same_fields():
    def fields(language):
        return {
            key: {name for _, name, _, _ in Formatter().parse(text) if name}
            for key, text in WORDS[language].items()
        }

    assert set(WORDS) == set(LANGUAGES)
    assert fields("nl") == fields("en")
    assert set(Reason) <= set(WORDS["nl"])
    assert not set(WORDS["nl"].values()) & set(WORDS["en"].values())
