"""The names that Moodle, Canvas, Brightspace and Blackboard give to what is in a download."""

import re
from collections import defaultdict
from datetime import datetime

from grader.batch.intake.filenames import composed, is_code, suffix_of
from grader.batch.intake.files import Entry, File, Person, Platform, Reason, Receipt
from grader.batch.tables import cells
from grader.course.decoding import decode

_MOODLE = re.compile(r"(?P<name>.+?)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS = re.compile(
    r"(?:(?P<late_alias>LATE_)?anon_(?P<alias>[A-Za-z0-9]+)"
    r"|(?P<name>[^A-Z ]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<number>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
_CANVAS_CLASH = re.compile(r"-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<date>(?:\w+\.? \w+\.?,? \d{4}|\d+-\d+-\d+)\b.*?)(?: - (?P<file>.+))?"
)
_BLACKBOARD = re.compile(
    r"(?P<head>.+?_.+?)_(?:attempt|poging)_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_BLACKBOARD_NAME = re.compile(r"^(?:Name|Naam):[ \t]*(.*\((.+)\))[ \t]*$", re.MULTILINE)
_BLACKBOARD_FILE = re.compile(
    r"(?:Original filename|Oorspronkelijke bestandsnaam):[ \t]*(.+)\s+"
    r"(?:Filename|Bestandsnaam):[ \t]*(.+)"
)
_MAX_DETAILS_BYTES = 64 << 10
# Windows allows no colon in a name.
_BRIGHTSPACE_TIME = re.compile(r"(?<=\d )(\d\d?)[_ .-]?(\d\d)(?=\s*(?:[ap]\.? ?m\.?)?$)", re.I)


def read(platform: Platform, entry: Entry, at: int) -> File | None:
    """With the receipt that its name at this depth spells, if that is one of the platform's."""
    pattern, spelled = NAMES[platform]
    if entry.is_clutter_at(at) or not (found := pattern.fullmatch(entry.location[at])):
        return None
    receipt, own_name = spelled(found)
    return File(entry, receipt, (*filter(None, [own_name]), *entry.location[at + 1 :]) or ("",))


def _before_name(found: re.Match[str]) -> str:
    """The platform's name up to the student's own, be that a file's or inside a folder."""
    return found.string[: found.start("file")] if found["file"] else found.string + "/"


def _moodle(found: re.Match[str]) -> tuple[Receipt, str]:
    # Each release takes feedback in this form, but none for the default group, which has no number.
    prefix = f"{found['name'].lstrip('.~ ')}_{found['id']}_assignsubmission_file_"
    owner = Person(found["name"], Platform.MOODLE, found["id"] or "")
    return Receipt(owner, prefix if owner.id else ""), found["file"]


def _canvas(found: re.Match[str]) -> tuple[Receipt, str]:
    identifier = found["id"] or found["alias"]
    name = found["typed"] or found["file"]
    # `oef-2.py` is the student's own number, not one that Canvas added.
    if not re.fullmatch(r"[a-z]+-\d+\.\w+", name, re.IGNORECASE):
        name = _CANVAS_CLASH.sub("", name)
    # Feedback shows under the student's own file name, so it must be able to be of that kind.
    takes_reply = found["file"] and (is_code(name) or suffix_of(name) in (".zip", ".txt", ""))
    receipt = Receipt(
        Person(found["name"] or identifier, Platform.CANVAS, identifier),
        reply_prefix=_before_name(found) if takes_reply else "",
        number=int(found["number"] or 0),
        marked_late=bool(found["late"] or found["late_alias"]),
    )
    return receipt, name


def _brightspace(found: re.Match[str]) -> tuple[Receipt, str]:
    number, name = "", found["name"]
    if numbered := re.fullmatch(r"([A-Za-z]{0,2}\d{4,})[ _-]+(.+)", name):
        number, name = numbered.groups()
    moments = _brightspace_readings(found["date"])
    receipt = Receipt(
        Person(name, Platform.BRIGHTSPACE, found["id"], (number,) if number else ()),
        reply_prefix=_before_name(found),
        attempt=moments[0].timetuple()[:6] if moments else (),
        time=moments[0] if len(moments) == 1 else None,
    )
    return receipt, found["file"]


def _brightspace_readings(date: str) -> list[datetime]:
    written = _BRIGHTSPACE_TIME.sub(r"\1:\2", " ".join(date.split()))
    return cells.readings(written) if ":" in written else []


def _blackboard(found: re.Match[str]) -> tuple[Receipt, str]:
    try:
        time = datetime.strptime(found["date"], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        time = None
    # The assignment's title and the user name are told apart by `_settle_blackboard`.
    receipt = Receipt(
        Person(found["head"], Platform.BLACKBOARD),
        reply_prefix=found.string[: found.end("date")] + "_",
        attempt=tuple(map(int, found["date"].split("-"))),
        time=time,
    )
    return receipt, found["file"]


NAMES = {
    Platform.MOODLE: (_MOODLE, _moodle),
    Platform.BLACKBOARD: (_BLACKBOARD, _blackboard),
    Platform.BRIGHTSPACE: (_BRIGHTSPACE, _brightspace),
    Platform.CANVAS: (_CANVAS, _canvas),
}
"""What such a name looks like, and what gives its receipt and the student's own part of it."""


def settle(platform: Platform, files: list[File]) -> list[File]:
    """Adds what no name says on its own, and the files of a download say together."""
    if platform is Platform.BLACKBOARD:
        return _settle_blackboard(files)
    return _settle_brightspace(files) if platform is Platform.BRIGHTSPACE else files


def _settle_brightspace(files: list[File]) -> list[File]:
    """Where the dates leave the order of a student's attempts open, none is the later one."""
    dates: dict[Person, set[str]] = defaultdict(set)
    for file in files:
        name = next(filter(None, map(_BRIGHTSPACE.fullmatch, file.location)))
        dates[file.owner].add(name["date"])
    unordered = {owner for owner, written in dates.items() if not _have_one_order(written)}
    return [file.amended(attempt=()) if file.owner in unordered else file for file in files]


def _have_one_order(dates: set[str]) -> bool:
    """Whether each can be read, and it makes no difference whether day or month comes first."""
    if len(dates) == 1:
        return True
    readings = list(map(_brightspace_readings, dates))
    if not all(readings):
        return False
    day_first = sorted(readings, key=lambda moments: moments[0].timetuple())
    month_first = sorted(readings, key=lambda moments: moments[-1].timetuple())
    return day_first == month_first


def _settle_blackboard(files: list[File]) -> list[File]:
    """Gives each file its student and its real name, from the `.txt` beside it if there is one."""
    by_head: dict[str, list[File]] = defaultdict(list)
    for file in files:
        by_head[file.owner.name].append(file)
    # Both the title and the user name may hold underscores, but the title is the same for all.
    shortest = min(by_head, key=lambda head: head.count("_"), default="")
    title = shortest.rpartition("_")[0] + "_"
    shared = all(head.startswith(title) for head in by_head)
    settled = []
    for head, uploads in by_head.items():
        texts = (file.entry.peek(_MAX_DETAILS_BYTES) for file in uploads if file.parts == ("",))
        details = composed("\n".join(decode(text)[0] for text in texts))
        login = name = head.removeprefix(title) if shared else head.rpartition("_")[2]
        if (stated := _BLACKBOARD_NAME.search(details)) and head.endswith("_" + stated[2]):
            name, login = stated.groups()
        owner = Person(name, Platform.BLACKBOARD, login, (login,))
        real = {kept.strip(): given.strip() for given, kept in _BLACKBOARD_FILE.findall(details)}
        for file in uploads:
            parts = (real[file.location[-1]],) if file.location[-1] in real else file.parts
            mended = file.amended(owner=owner)._replace(parts=parts)
            settled.append(mended.refused(Reason.CLUTTER) if file.parts == ("",) else mended)
    return settled
