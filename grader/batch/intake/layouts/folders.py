"""The layouts of no platform: a folder for each student or each exercise, or a `--pattern`."""

import re

from grader.batch.errors import StopError
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import ARCHIVES, is_code, stem_of, suffix_of
from grader.batch.intake.files import Entry, File, Person, Reason, Receipt
from grader.batch.intake.layouts.exports import INDEXES
from grader.report.folding import words_of

ATTEMPT = re.compile(r"(?:attempt|poging|versie|version)[ _-]*(\d+)", re.IGNORECASE)
_SLUG = re.compile(r"[a-z0-9_]+(-[a-z0-9_]+)*")
_FIELDS = {"student", "exercise", "attempt"}
_MAX_PATH = 400


def owner_of(entry: Entry, at: int) -> str | None:
    """By its name at this depth, if that is a folder or a kind of file that students hand in."""
    name, *below = entry.location[at:]
    if not name or entry.is_clutter_at(at) or entry.refusal is Reason.OUTSIDE:
        return None
    if below:
        return name
    return stem_of(name) if is_code(name) or suffix_of(name) in ARCHIVES else None


def by_student(entry: Entry, at: int, exercises: Exercises) -> File | Entry:
    name, below = owner_of(entry, at), entry.location[at + 1 :]
    if name is None:
        return entry.refused(Reason.CLUTTER) if entry.location[at] in INDEXES else entry
    if not below:
        return File(entry, Receipt(Person(name), f"{name}_"), entry.location[-1:], False)
    receipt, number = Receipt(Person(name), f"{name}/"), stem_of(below[-1])
    # In Dodona's export by student, `exercise/4711.py` is submission 4711.
    if number.isdecimal() and exercises.called(*below[-2:-1]):
        receipt = receipt._replace(titles=below[-2:-1], attempt=(int(number),))
        return File(entry, receipt, below, named_by_student=False)
    attempt = [int(found[1]) for part in below[:-1] if (found := ATTEMPT.fullmatch(part))]
    return File(entry, receipt._replace(attempt=tuple(attempt)), below)


def by_exercise(entries: list[Entry], at: int, exercises: Exercises) -> list[File | Entry] | None:
    """For `[series/]exercise/Student.py` and `.../Student/4711.py`; None for other layouts."""
    for depth in (at, at + 1):
        paths = [
            entry.location for entry in entries if entry.location[depth + 1 :] and not entry.refusal
        ]
        folders = {path[depth] for path in paths}
        known = {folder for folder in folders if exercises.called(folder)}
        if depth == at:
            # `oef2` is an exercise, but `Lotte oef2` and `2` are students.
            short = (folder for folder in folders if len(words_of(folder)) == 2)
            known.update(filter(exercises.numbered_in, short))
        if not known:
            continue
        # An export has slugs above and people's names below. A student's folder has neither.
        exported = all(_SLUG.fullmatch(part) for path in paths for part in path[at : depth + 1])
        people = sum(" " in path[depth + 1] for path in paths) * 2 > len(paths)
        if (depth == at and 2 * len(known) > len(folders)) or (exported and people):
            return [_in_exercise(entry, at, depth) for entry in entries]
    return None


def _in_exercise(entry: Entry, at: int, depth: int) -> File | Entry:
    title, *below = entry.location[depth:] or ("",)
    if not below or not below[0] or entry.is_clutter_at(depth + 1):
        return entry
    number = stem_of(below[-1])
    numbered = len(below) == 2 and number.isdecimal()
    has_folder = len(below) > 1
    student = below[0] if has_folder else stem_of(below[0])
    prefix = "/".join((*entry.location[at : depth + 1], student)) + ("/" if has_folder else "_")
    receipt = Receipt(Person(student), prefix, (title,), (int(number),) if numbered else ())
    file = File(entry, receipt, tuple(below[1:] or below), has_folder and not numbered)
    empty = below[-1] and not (entry.size or entry.refusal or file.named_by_student)
    return file.refused(Reason.PLACEHOLDER) if empty else file


def by_pattern(entries: list[Entry], pattern: str) -> list[File | Entry]:
    fields = re.findall(r"\{(\w*)\}", pattern)
    if "student" not in fields or not set(fields) <= _FIELDS or len(set(fields)) < len(fields):
        raise StopError("bad-pattern")
    escaped = re.escape(pattern.replace("\\", "/").strip("/"))
    starred = re.sub(r"(?:\\\*)+", "[^/]*", escaped)
    translated = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+?)", starred)
    expression = re.compile(rf"(?:^|/){translated}(?:/(?P<rest>.*))?$", re.IGNORECASE)
    owned = [_in_pattern(entry, expression) for entry in entries]
    if not any(isinstance(item, File) for item in owned):
        example = next((entry.path for entry in entries if not entry.refusal), "")
        raise StopError("idle-pattern", pattern=pattern, example=example)
    return owned


def _in_pattern(entry: Entry, expression: re.Pattern[str]) -> File | Entry:
    found = expression.search(entry.path[:_MAX_PATH])
    if not found or (entry.refusal and found["student"].startswith((".", "__MACOSX"))):
        return entry
    fields = found.groupdict()
    is_folder = fields["rest"] is not None
    receipt = Receipt(
        Person(fields["student"].strip()),
        reply_prefix=entry.path[: found.start("rest")] if is_folder else f"{stem_of(entry.path)}_",
        titles=(fields["exercise"],) if "exercise" in fields else (),
        attempt=tuple(map(int, re.findall(r"\d+", fields.get("attempt", "")))),
    )
    parts = tuple(fields["rest"].split("/")) if is_folder else entry.location[-1:]
    return File(entry, receipt, parts, named_by_student=is_folder)
