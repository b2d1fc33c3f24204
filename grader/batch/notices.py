"""Gathers what stands under "Before you upload"."""

from collections import defaultdict
from enum import StrEnum

from grader.course.visible import visible
from grader.report.cohort.model import Notice
from grader.words import Words


class Topic(StrEnum):
    """In the order in which they are shown. Each has a `title` and a `line` in the catalogue."""

    OTHER_WORK = "other-work"
    NOBODY = "nobody"
    SAMPLE_FAILS = "sample-fails"
    NOT_CHECKED = "not-checked"
    AMBIGUOUS = "ambiguous"
    STUDENT_OR_GROUP = "student-or-group"
    TAKEN = "taken"
    NOT_ON_ROSTER = "not-on-roster"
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


_FOR_THE_CLASS = (Topic.OTHER_WORK, Topic.NOBODY)
_FOR_EACH_STUDENT = (Topic.NOT_STARTED, Topic.LEFT_OUT)
_UNPLACED = (Topic.AMBIGUOUS, Topic.STUDENT_OR_GROUP, Topic.TAKEN)


class Notices:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._lines: dict[Topic, dict[str, str]] = defaultdict(dict)
        """Each with the student that it is about, if any."""
        self._without_work: set[object] = set()

    @property
    def has_unplaced_work(self) -> bool:
        """Whether someone on the roster handed in, and gets no grade until a name is mended."""
        return any(topic in self._lines for topic in _UNPLACED)

    def add(self, topic: Topic, /, **values: object) -> None:
        """The same line is said once, and so is an exercise that has no work from anyone."""
        if topic in _FOR_THE_CLASS:
            self._without_work.add(values["exercise"])
        elif topic in _FOR_EACH_STUDENT and values["exercise"] in self._without_work:
            return
        line = visible(self._words(f"notice.{topic}.line", **values), keep="")
        self._lines[topic][line] = str(values.get("student", ""))

    def listed(self) -> list[Notice]:
        return [
            Notice(self._words(f"notice.{topic}.title"), tuple(lines), lines)
            for topic in Topic
            if (lines := self._lines.get(topic))
        ]
