"""`course.toml`."""

import re
from collections.abc import Collection, Mapping
from datetime import date, datetime, time, tzinfo
from pathlib import Path
from typing import Any, NamedTuple

from grader.course.decoding import read_text
from grader.course.errors import CourseError
from grader.course.model import LANGUAGES, Course, Limits, Text
from grader.course.native.toml import parse_toml
from grader.course.sets import ALL_POINTS, ExerciseSet, LateRule, Term
from grader.words import Phrase

VERSION = 2
_LIMITS = {"seconds": (0.1, 600), "memory_mb": (64, 65536), "output_kb": (1, 2048)}
_LATE_RULE = {"percent_per_day": (0, 100), "max_days": (0, 1000), "grace_minutes": (0, 10_000)}
_WEIGHT = (0, 1000)
# A comment is matched too, so that no key is found inside one.
_KEY = re.compile(r"""#.*|(?:"([^"\n]*)"|'([^'\n]*)'|([\w-]+))\s*[=\].]""")
_END_OF_DAY = time(23, 59)
_ADVICE = {"deadline": Phrase("settings.quote-deadline")}


class _SettingsTable(NamedTuple):
    """One table of the file. It can point at the line of a key."""

    values: dict[str, Any]
    path: Path
    text: str
    above: tuple[str, ...] = ()
    """The keys that lead to it."""

    def line_of(self, key: str) -> int | None:
        position = self._position(key)
        return None if position is None else self.text.count("\n", 0, position) + 1

    def fault(self, key: str, problem: str, **values: object) -> CourseError:
        words = Phrase(f"settings.{problem}", key=key, **values)
        return CourseError(self.path, self.line_of(key), words)

    def allow(self, known: Collection[str]) -> None:
        """Raises CourseError for any other key."""
        for key in self.values:
            if key not in known:
                raise self.fault(key, "unknown", known=", ".join(known))

    def table(self, key: str, header: str) -> "_SettingsTable":
        if not isinstance(values := self.values.get(key, {}), dict):
            raise self.fault(key, "table", header=header)
        return self._replace(values=values, above=(*self.above, key))

    def string(self, key: str, default: str) -> str:
        if not isinstance(value := self.values.get(key, default), str):
            raise self.fault(key, "text")
        return value

    def titles(self, default: str, language: str) -> Text:
        """One text, or one for each language with that in `language` first."""
        if not isinstance(self.values.get("title"), dict):
            return {"": self.string("title", default)}
        table = self.table("title", "")
        table.allow(LANGUAGES)
        given = [code for code in (language, *LANGUAGES) if code in table.values] or [language]
        return {code: table.string(code, default) for code in given}

    def numbers(self, ranges: Mapping[str, tuple[float, float]]) -> dict[str, Any]:
        self.allow(ranges)
        for key, value in self.values.items():
            least, most = ranges[key]
            if type(value) not in (int, float) or not least <= value <= most:
                raise self.fault(key, "number", least=least, most=most, value=repr(value))
        return self.values

    def _position(self, key: str) -> int | None:
        """Of the key's first use after the keys above it. `tomllib` keeps no positions."""
        keys = [(found.start(), found[found.lastindex or 0]) for found in _KEY.finditer(self.text)]
        position, starts = 0, list[int]()
        for part in (*self.above, key):
            starts = [start for start, name in keys if name == part]
            starts = [start for start in starts if start >= position] or starts
            position = starts[0] if starts else position
        return position if starts else None


def read_course(path: Path) -> Course:
    text = read_text(path)
    top = _SettingsTable(parse_toml(text, path, _ADVICE), path, text)
    try:
        return _course(top)
    except CourseError as error:
        if (language := top.values.get("language")) in LANGUAGES:
            error.language = language
        raise


def _course(top: _SettingsTable) -> Course:
    version = top.values.get("version", VERSION)
    if type(version) is not int:
        raise top.fault("version", "whole-number", value=repr(version))
    if not 1 <= version <= VERSION:
        raise top.fault("version", "version", last=VERSION)
    top.allow(("version", "title", "language", "timezone", "limits", "late", "sets", "exam"))
    root = top.path.parent.parent
    language = top.values.get("language", "nl")
    if language not in LANGUAGES:
        raise top.fault("language", "language", value=repr(language))
    limits = Limits(**top.table("limits", "[limits]").numbers(_LIMITS))
    titles, term = top.titles(root.name, language), _term(top, language)
    if not isinstance(is_exam := top.values.get("exam", False), bool):
        raise top.fault("exam", "switch")
    return Course(root, top.path.parent, titles, language, limits, term=term, is_exam=is_exam)


def _term(top: _SettingsTable, language: str) -> Term:
    late = _late_rule(top, LateRule())
    sets = top.table("sets", "[sets.NAME]")
    found = tuple(_set(sets, name, late, language) for name in sets.values)
    return Term(found, late, _timezone(top))


def _late_rule(table: _SettingsTable, default: LateRule) -> LateRule:
    """What the table leaves out is as in `default`."""
    rule = table.table("late", "late = { percent_per_day = 10 }")
    given = default._replace(**rule.numbers(_LATE_RULE))
    accepts_none = "percent_per_day" not in rule.values and given.percent_per_day == ALL_POINTS
    if accepts_none and given.max_days:
        raise rule.fault("max_days", "cost-of-a-day")
    if 0 < given.percent_per_day < 1:
        raise rule.fault("percent_per_day", "percent")
    return given


def _timezone(top: _SettingsTable) -> tzinfo | None:
    if not (name := top.string("timezone", "")):
        return None
    from zoneinfo import ZoneInfo  # Slow to import, and most courses name no zone.

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise top.fault("timezone", "timezone", value=repr(name)) from error


def _set(sets: _SettingsTable, name: str, late: LateRule, language: str) -> ExerciseSet:
    table = sets.table(name, f"[sets.{name}]")
    table.allow(("title", "exercises", "weights", "deadline", "late"))
    listed = table.values.get("exercises")
    if not (
        isinstance(listed, list) and listed and all(type(item) in (int, str) for item in listed)
    ):
        key = "exercises" if "exercises" in table.values else name
        raise table.fault(key, "exercises", name=name)
    exercises = list(map(str, listed))
    if len(set(exercises)) < len(exercises):
        raise table.fault("exercises", "twice", name=name)
    weights = table.table("weights", "weights = { 1 = 2 }")
    given = weights.numbers(dict.fromkeys(exercises, _WEIGHT))
    if not any(given.get(exercise, 1) for exercise in exercises):
        raise table.fault("weights", "no-weight", name=name)
    return ExerciseSet(
        name,
        table.titles(name, language),
        {exercise: given.get(exercise, 1) for exercise in exercises},
        _deadline(table),
        _late_rule(table, late),
        sets.line_of(name),
    )


def _deadline(table: _SettingsTable) -> datetime | None:
    """A day without a time stands for its last minute."""
    match table.values.get("deadline"):
        case None:
            return None
        case datetime() as moment:
            return moment
        case date() as day:
            return datetime.combine(day, _END_OF_DAY)
        case str() as text if re.match(r"\d{4}-\d\d-\d\d($|[ T]\d\d:\d\d)", text):
            try:
                moment = datetime.fromisoformat(text)
            except ValueError:
                pass
            else:
                return moment if ":" in text else datetime.combine(moment, _END_OF_DAY)
    raise table.fault("deadline", "deadline")
