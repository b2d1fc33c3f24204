from grader.batch.intake.files import Reason
from grader.batch.notices import Topic
from grader.words import FOLDER, texts_of


def test_each_reason_and_each_topic_has_its_words():
    assert set(Reason) <= texts_of(FOLDER / "reason.toml", "en").keys()
    parts = {f"{topic}.{part}" for topic in Topic for part in ("title", "line")}
    assert parts <= texts_of(FOLDER / "notice.toml", "en").keys()
