"""The names that Moodle, Canvas, Brightspace and Blackboard give to what they put in a download.

Each reader takes an entry and the position of one part of its path, and files the entry if
that part is one of its platform's names.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from grader.batch.entries import Entry, RefusedError
from grader.batch.filed import Filed, Owner
from grader.batch.names import composed, words_of
from grader.batch.unpacking import refused
from grader.batch.words import Reason
from grader.course.decoding import decode

Reader = Callable[[Entry, int], Filed | None]

MOODLE, CANVAS, BRIGHTSPACE, BLACKBOARD = "Moodle", "Canvas", "Brightspace", "Blackboard"

_MOODLE = re.compile(r"(?P<name>.+?)_(?:(?P<id>\d+)_)?assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<alias>[A-Za-z0-9]+)"
    r"|(?P<name>[^A-Z ]*?)(?:_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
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
_MONTHS = "jan feb mar|maa|mrt apr may|mei jun jul aug sep oct|okt nov dec".split()


def _given(entry: Entry, at: int, file: str | None) -> tuple[str, ...]:
    return (*([file] if file else []), *entry.parts[at + 1 :]) or ("",)


def _moodle(entry: Entry, at: int) -> Filed | None:
    if not (found := _MOODLE.fullmatch(entry.parts[at])):
        return None
    owner = Owner(found["name"], MOODLE, found["id"] or "")
    return Filed(entry, owner, _given(entry, at, found["file"]))


def _canvas(entry: Entry, at: int) -> Filed | None:
    if not (found := _CANVAS.fullmatch(entry.parts[at])):
        return None
    identifier = found["id"] or found["alias"]
    owner = Owner(found["name"] or identifier, CANVAS, identifier)
    parts = _given(entry, at, found["typed"] or _CANVAS_CLASH.sub("", found["file"]))
    # `oef-2.py` is the student's own number, not one that Canvas added.
    if found["file"] and re.fullmatch(r"[a-z]+-\d+\.\w+", found["file"], re.IGNORECASE):
        parts = _given(entry, at, found["file"])
    return Filed(entry, owner, parts, upload=int(found["upload"] or 0))


def _brightspace(entry: Entry, at: int) -> Filed | None:
    if not (found := _BRIGHTSPACE.fullmatch(entry.parts[at])):
        return None
    number, name = "", found["name"]
    if numbered := re.fullmatch(r"([A-Za-z]{0,2}\d{4,})[ _-]+(.+)", name):
        number, name = numbered.groups()
    owner = Owner(name, BRIGHTSPACE, found["id"], (number,) if number else ())
    return Filed(entry, owner, _given(entry, at, found["file"]), _moment(found["date"]))


def _moment(text: str) -> tuple[int, ...]:
    """A date and time in English or Dutch; () for any other, so that no attempt is guessed last."""
    words = words_of(text)
    named = [n for n, month in enumerate(_MONTHS, 1) for one in words if re.match(month, one)]
    numbers = [word for word in words if word.isdecimal()]
    if named:
        numbers.insert(1, str(named[0]))
    if len(numbers) < 4:
        return ()
    (day, month, year), time = numbers[:3], numbers[3:]
    if len(day) == 4:
        day, year = year, day
    if len(time) == 1:
        time = [time[0][:-2] or "0", time[0][-2:]]
    hour, *rest = map(int, time)
    if half := re.search(r"(?<![a-z])([ap])\.? ?m\b", text.lower()):
        hour = hour % 12 + 12 * (half[1] == "p")
    return int(year), int(month), int(day), hour, *rest


def _blackboard(entry: Entry, at: int) -> Filed | None:
    if not (found := _BLACKBOARD.fullmatch(entry.parts[at])):
        return None
    attempt = tuple(map(int, found["date"].split("-")))
    # The assignment's title and the user name are told apart by `settle_blackboard`.
    return Filed(entry, Owner(found["head"], BLACKBOARD), _given(entry, at, found["file"]), attempt)


READERS: dict[str, Reader] = {
    MOODLE: _moodle,
    BLACKBOARD: _blackboard,
    BRIGHTSPACE: _brightspace,
    CANVAS: _canvas,
}


def settle_blackboard(files: list[Filed]) -> list[Filed]:
    """Gives each file its student and its real name, from the `.txt` beside it if there is one."""
    by_head: dict[str, list[Filed]] = defaultdict(list)
    for file in files:
        by_head[file.owner.name if file.owner else ""].append(file)
    # Both the title and the user name may hold underscores, but the title is the same for all.
    shortest = min(by_head, key=lambda head: head.count("_"), default="")
    title = shortest.rpartition("_")[0] + "_"
    shared = all(head.startswith(title) for head in by_head)
    settled = []
    for head, own in by_head.items():
        details = composed("\n".join(_text(file.entry) for file in own if file.parts == ("",)))
        login = name = head.removeprefix(title) if shared else head.rpartition("_")[2]
        if (stated := _BLACKBOARD_NAME.search(details)) and head.endswith("_" + stated[2]):
            name, login = stated.groups()
        owner = Owner(name, BLACKBOARD, login, (login,))
        real = {kept.strip(): given.strip() for given, kept in _BLACKBOARD_FILE.findall(details)}
        for file in own:
            parts = (real[file.entry.parts[-1]],) if file.entry.parts[-1] in real else file.parts
            mended = replace(file, owner=owner, parts=parts)
            settled.append(refused(mended, Reason.CLUTTER) if file.parts == ("",) else mended)
    return settled


def _text(entry: Entry) -> str:
    try:
        return decode(entry.read(1 << 16))[0]
    except RefusedError:
        return ""
