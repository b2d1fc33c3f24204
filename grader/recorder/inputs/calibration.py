"""`calibration.toml`: for each target, the assumptions that a class did and did not rely on."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from grader.course.decoding import read_text
from grader.course.errors import CourseError
from grader.course.native.toml import parse_toml

VERSION = 1
_HEAD = """\
# Written by `grader calibrate --write`. Drawn inputs need not keep what is under `dropped`.
# To have an assumption back, move its line to `kept`, and run `grader build`.
"""


class Calibration(NamedTuple):
    """Of one target. Each assumption has the evidence for its place, which only people read."""

    dropped: dict[str, str]
    kept: dict[str, str]

    def dropped_among(self, assumptions: Iterable[str]) -> list[str]:
        return _among(self.dropped, assumptions)

    def kept_among(self, assumptions: Iterable[str]) -> list[str]:
        return _among(self.kept, assumptions)


def key_of(words: str) -> str:
    """By which an assumption is found. An author need not type the backticks."""
    return " ".join(words.replace("`", "").split()).rstrip(";")


def read(path: Path) -> dict[str, Calibration]:
    """By target. Raises CourseError."""
    if not path.exists():
        return {}
    fields = parse_toml(read_text(path), path)
    if type(version := fields.pop("version", None)) is not int or version < 1:
        raise CourseError(path, 1, f"must begin with `version = {VERSION}`")
    if version > VERSION:
        raise CourseError(path, 1, "was written by a newer grader; update this one")
    targets = fields.pop("target", {})
    if fields or not isinstance(targets, dict):
        problem = f"unknown key {next(iter(fields), 'target')!r}; write [target.NAME.dropped]"
        raise CourseError(path, None, problem)
    return {name: _calibration(path, name, tables) for name, tables in targets.items()}


def write(path: Path, targets: Mapping[str, Calibration]) -> None:
    tables = {name: one._asdict() for name, one in targets.items()}
    text = _HEAD + tomli_w.dumps({"version": VERSION, "target": tables})
    path.write_text(text, encoding="utf-8", newline="\n")


def _calibration(path: Path, target: str, tables: Any) -> Calibration:
    is_table = isinstance(tables, dict) and all(isinstance(one, dict) for one in tables.values())
    if not is_table or not set(tables) <= set(Calibration._fields):
        problem = f"{target} may have the tables [target.{target}.dropped] and .kept, and no more"
        raise CourseError(path, None, problem)
    found = Calibration(tables.get("dropped", {}), tables.get("kept", {}))
    if twice := found.kept_among(found.dropped):
        raise CourseError(path, None, f"{target} has {twice[0]!r} under both `dropped` and `kept`")
    return found


def _among(stored: Iterable[str], assumptions: Iterable[str]) -> list[str]:
    """What is stored may no longer be assumed, or be typed without its backticks."""
    keys = set(map(key_of, stored))
    return [one for one in assumptions if key_of(one) in keys]
