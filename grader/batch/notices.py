"""Gathers what stands under "Before you upload"."""

from enum import StrEnum

from grader.course.visible import visible
from grader.report.cohort.model import Notice
from grader.words import Words


class Topic(StrEnum):
    """In the order in which they are shown. Each has a `title` and a `line` in the catalogue."""

    ASK = "ask"
    DOUBT = "doubt"
    WOULD_REPLACE = "would-replace"
    RENEW = "renew"
    OTHER_WORK = "other-work"
    NOBODY = "nobody"
    SAMPLE_FAILS = "sample-fails"
    NOT_CHECKED = "not-checked"
    AMBIGUOUS = "ambiguous"
    STUDENT_OR_GROUP = "student-or-group"
    TAKEN = "taken"
    NOT_ON_ROSTER = "not-on-roster"
    COPIES = "copies"
    LOOSE = "loose"
    PERHAPS_GROUP = "perhaps-group"
    SPLIT_GROUP = "split-group"
    UNKNOWN_MEMBER = "unknown-member"
    OTHER_NUMBER = "other-number"
    REPLACED = "replaced"
    NOT_REPLACED = "not-replaced"
    KEPT = "kept"
    OVERRULED = "overruled"
    UNMARKED = "unmarked"
    ABOVE_MAXIMUM = "above-maximum"
    OTHER_MAXIMUM = "other-maximum"
    NEW_COLUMN = "new-column"
    SET_UNUSED = "set-unused"
    CANVAS_TIMES = "canvas-times"
    TOO_LATE = "too-late"
    LATE = "late"
    MARKED_LATE = "marked-late"
    LATER_ATTEMPT = "later-attempt"
    NO_CODE = "no-code"
    NOT_STARTED = "not-started"
    LEFT_OUT = "left-out"
    NOTHING_USABLE = "nothing-usable"
    FILES = "files"
    ABSENT = "absent"
    IDLE_EXTENSION = "idle-extension"
    EARLY_EXTENSION = "early-extension"
    EVERY_SET = "every-set"
    UNUSED_COLUMN = "unused-column"
    OTHER_ADJUSTMENTS = "other-adjustments"
    OTHER_MARKS = "other-marks"
    NO_REPLY = "no-reply"
    GROUP_FEEDBACK = "group-feedback"
    MISPLACED = "misplaced"
    SET_ASIDE = "set-aside"


UNSETTLED = (Topic.DOUBT, Topic.WOULD_REPLACE)
"""The upload waits for these, as it does for the questions under `ASK`."""
UNPLACED = (Topic.AMBIGUOUS, Topic.STUDENT_OR_GROUP, Topic.TAKEN)
"""Someone on the roster handed in, and gets no grade until a name is mended."""


class Notices:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._found: dict[Topic, Notice] = {}

    @property
    def hold_upload(self) -> bool:
        return self.has(Topic.ASK, *UNSETTLED)

    def has(self, *topics: Topic) -> bool:
        return any(topic in self._found for topic in topics)

    def count(self, topic: Topic) -> int:
        return len(self._found[topic].lines) if self.has(topic) else 0

    def add(self, topic: Topic, /, **values: object) -> None:
        """The same line is said once."""
        if topic not in self._found:
            self._found[topic] = Notice(self.words(f"notice.{topic}.title", **values), {})
        line = visible(self.words(f"notice.{topic}.line", **values), keep="")
        self._found[topic].lines[line] = str(values.get("student", ""))

    def listed(self, *left_out: Topic) -> list[Notice]:
        return [self._found[topic] for topic in Topic if self.has(topic) and topic not in left_out]
