"""A file of a download: the entry that holds it, and the receipt that says whose it is."""

import io
import json
import struct
import zipfile
import zlib
from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from typing import IO, Any, NamedTuple

from grader.batch.intake.filenames import most_bytes

Address = tuple[str, ...]
"""A path in the download."""
_MAX_JSON_BYTES = 10 << 20
ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, OverflowError, RuntimeError, ValueError),
)


class Reason(StrEnum):
    """Why a file was not graded. Each is also the key of its wording."""

    OUTSIDE = "outside"
    LINK = "link"
    SPECIAL = "special"
    UNREADABLE = "unreadable"
    DAMAGED = "damaged"
    ENCRYPTED = "encrypted"
    OTHER_ARCHIVE = "other-archive"
    TOO_LARGE = "too-large"
    TOO_MANY = "too-many"
    TOO_DEEP = "too-deep"
    NO_STUDENT = "no-student"
    NO_EXERCISE = "no-exercise"
    TRIED = "tried"
    AMBIGUOUS = "ambiguous"
    NOT_PYTHON = "not-python"
    BETTER_MATCH = "better-match"
    OTHER_EXERCISE = "other-exercise"
    EARLIER_ATTEMPT = "earlier-attempt"
    AFTER_DEADLINE = "after-deadline"
    PLACEHOLDER = "placeholder"
    COURSE_FILE = "course-file"
    CLUTTER = "clutter"

    @property
    def routine(self) -> bool:
        """Whether every download has such files, so that nobody needs to look at them."""
        return self in _ROUTINE


_ROUTINE = (
    Reason.OTHER_EXERCISE,
    Reason.EARLIER_ATTEMPT,
    Reason.AFTER_DEADLINE,
    Reason.PLACEHOLDER,
    Reason.COURSE_FILE,
    Reason.CLUTTER,
)


class RefusedError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Platform(StrEnum):
    MOODLE = "Moodle"
    CANVAS = "Canvas"
    BRIGHTSPACE = "Brightspace"
    BLACKBOARD = "Blackboard"
    DODONA = "Dodona"
    GRADESCOPE = "Gradescope"
    CLASSROOM_50 = "Classroom 50"


class Person(NamedTuple):
    """What a download or a roster calls someone. In a download it may turn out to be a group."""

    name: str
    platform: Platform | None = None
    id: str = ""
    """What `platform` calls them."""
    logins: tuple[str, ...] = ()
    """User names and e-mail addresses, which other platforms may know too."""
    group: str = ""

    @property
    def described(self) -> str:
        """With what tells namesakes apart."""
        detail = next(filter(None, (*self.logins, self.id)), self.name)
        return self.name if detail == self.name else f"{self.name} ({detail})"


class Entry(NamedTuple):
    """A file as a folder or a zip lists it, or a folder that is empty or was not entered."""

    location: Address
    """A folder's last part is empty."""
    size: int = 0
    opener: Callable[[], IO[bytes]] = io.BytesIO
    refusal: Reason | None = None

    @property
    def path(self) -> str:
        return "/".join(self.location)

    def is_clutter_at(self, depth: int) -> bool:
        """Whether its name at this depth is itself that of clutter."""
        return self.refusal is Reason.CLUTTER and not any(self.location[depth + 1 :])

    def refused(self, reason: Reason) -> "Entry":
        return self._replace(refusal=reason)

    def read(self, most: int) -> bytes:
        """No more than `most` bytes, whatever size it claims. Raises RefusedError."""
        if self.refusal:
            raise RefusedError(self.refusal)
        try:
            with self.opener() as file:
                return file.read(min(most, self.size + 1))
        except ZIP_FAULTS as error:
            raise RefusedError(Reason.DAMAGED) from error
        except OSError as error:
            raise RefusedError(Reason.UNREADABLE) from error

    def peek(self, most: int) -> bytes:
        """As `read`, but empty where it cannot be read."""
        try:
            return self.read(most)
        except RefusedError:
            return b""

    def field(self, name: str) -> str:
        """Of the JSON object that it holds; empty where it has no such thing."""
        try:
            return str(json.loads(self.peek(_MAX_JSON_BYTES))[name])
        except (ValueError, LookupError, TypeError, RecursionError):
            return ""


class Receipt(NamedTuple):
    """What the layout says of an upload: whose it is, what for, and when it came."""

    owner: Person
    reply_prefix: str = ""
    """How the path of a file begins that goes back to its owner. Empty where none can."""
    titles: tuple[str, ...] = ()
    """What the layout calls its exercise."""
    attempt: tuple[int, ...] = ()
    """Later attempts sort last."""
    number: int = 0
    """The platform's own. Of two files with one name, the higher came later."""
    time: datetime | None = None
    marked_late: bool = False


class File(NamedTuple):
    """An entry that is somebody's."""

    entry: Entry
    receipt: Receipt
    parts: tuple[str, ...]
    """Its path as its owner gave it."""
    named_by_student: bool = True
    """False where the file is named after its student, or by the platform."""

    @property
    def owner(self) -> Person:
        return self.receipt.owner

    @property
    def location(self) -> Address:
        return self.entry.location

    @property
    def name(self) -> str:
        return self.parts[-1]

    def amended(self, **fields: Any) -> "File":
        """With these fields of its receipt changed."""
        return self._replace(receipt=self.receipt._replace(**fields))

    def refused(self, reason: Reason) -> "File":
        return self._replace(entry=self.entry.refused(reason))

    def peek(self) -> bytes:
        """Empty where it cannot be read: the reason is given if the file is chosen."""
        return self.entry.peek(most_bytes(self.name))
