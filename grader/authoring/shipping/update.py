"""Brings a handout up to date. A student's work is never touched, and nothing else is lost."""

import hashlib
import json
import os
from collections.abc import Collection, Iterable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from grader.authoring.files import Files, exists_already, write_new
from grader.course.decoding import write_whole
from grader.course.errors import UserError, shown_path
from grader.words import Phrase

MANIFEST = ".grader-handout.json"
VERSION = 1
_BACKUPS = ".grader/replaced"


class Manifest(NamedTuple):
    """What earlier handouts put in a folder."""

    digests: dict[str, str]
    sets: tuple[str, ...] = ()
    by_set: bool = False
    is_exam: bool = False


class Contents(NamedTuple):
    files: Files
    editable: Collection[str]
    """Stubs, the README and CI files: brought up to date only while nobody has changed them."""
    folders: Collection[str]
    """In these, an untouched file that is handed out no longer is removed."""
    merged: Collection[str] = ()
    """The editable files whose new content holds whatever somebody added to them."""


def read_manifest(root: Path) -> Manifest | None:
    path = root / MANIFEST
    if not path.is_file():
        return None
    try:
        fields = json.loads(path.read_bytes())
        if fields["version"] != VERSION:
            raise UserError(Phrase("shipping.other-version", path=shown_path(path)))
        flags = (bool(fields["by_set"]), bool(fields.get("exam")))
        return Manifest(dict(fields["files"]), tuple(fields["sets"]), *flags)
    except (ValueError, TypeError, KeyError) as error:
        raise UserError(Phrase("shipping.damaged", path=shown_path(path))) from error


def update(root: Path, contents: Contents, earlier: Manifest | None, new: Manifest) -> list[Phrase]:
    """Returns what changed. `earlier` is None for a folder that is no handout yet."""
    known, files = earlier.digests if earlier else {}, contents.files
    missing, updated, kept, edited = {}, [], [], []
    for name, content in files.items():
        present = _present(root, name)
        if present is None:
            missing[name] = content
        elif _digest(present) == _digest(content):
            continue
        elif _digest(present) == known.get(name) or name in contents.merged:
            updated.append(name)
        elif name in contents.editable:
            kept.append(name)
        elif name in known or (earlier and not known):  # Its manifest is lost.
            updated.append(name)
            edited.append(name)
        else:
            raise exists_already(root / name)
    write_new(root, missing)
    backups = [_back_up(root, name) for name in edited]
    for name in updated:
        write_whole(root / name, files[name])
    digests = known | {name: _digest(files[name]) for name in files if name not in kept}
    for name in _obsolete(root, known, files.keys(), contents.folders):
        (root / name).unlink()
        del digests[name]
    fields = {"version": VERSION, "sets": new.sets, "by_set": new.by_set, "files": digests}
    fields |= {"exam": True} if new.is_exam else {}
    write_whole(root / MANIFEST, json.dumps(fields, indent=1, sort_keys=True).encode() + b"\n")
    return [
        *(Phrase("shipping.updated", path=root / name) for name in updated),
        *(Phrase("shipping.backed-up", path=path) for path in backups),
        *(Phrase("scaffold.kept", path=root / name) for name in kept),
    ]


def _present(root: Path, name: str) -> bytes | None:
    path = root / name
    if path.is_symlink() or not path.resolve().is_relative_to(root.resolve()):
        raise UserError(Phrase("shipping.link", path=shown_path(path)))
    return path.read_bytes() if path.is_file() else None


def _obsolete(
    root: Path, known: dict[str, str], current: Collection[str], folders: Iterable[str]
) -> list[str]:
    """The files that are handed out no longer, and that nobody has changed."""
    homes = [(root / folder).resolve() for folder in folders]
    return [
        name
        for name, digest in known.items()
        if name not in current and any(map((root / name).resolve().is_relative_to, homes))
        if os.path.isfile(root / name) and _digest((root / name).read_bytes()) == digest
    ]


def _back_up(root: Path, name: str) -> Path:
    spares = (root / _BACKUPS / str(number) / name for number in count(1))
    spare = next(path for path in spares if not os.path.lexists(path))
    spare.parent.mkdir(parents=True, exist_ok=True)
    spare.write_bytes((root / name).read_bytes())
    return spare


def _digest(content: bytes) -> str:
    """Git may have changed the line ends since a file was written."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
