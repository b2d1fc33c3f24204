"""Turns a `cases.jsonl` of an earlier version into one of today's, with the same cases."""

import json
from typing import Any

from grader.course import fingerprints
from grader.course.decoding import with_plain_line_ends

_NO_FINGERPRINT = ""
_ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman")
_KNOWN_BY_REPR = (b'{"object":', b'{"iterator":')
_ADDED_SINCE_1: dict[str, object] = {"modules": [], "tests": [], "docstrings": [], "code": ""}


def migrated(
    old: dict[str, Any], lines: list[bytes], contents: dict[str, bytes | None]
) -> tuple[dict[str, Any], list[bytes]]:
    """Its header and its other lines. `contents` has its sources by name, where they are there.

    A recording with a case that could give a wrong grade loses its reference's fingerprint. So it
    is stale in a course, and goes on working in a handout, which cannot record anew.
    """
    header = {"seconds": 0, **_ADDED_SINCE_1, **old}
    is_unsound = bool(header.pop("doubts", ()))
    new: list[bytes] = []
    while len(new) < len(lines):
        check = _check(json.loads(lines[len(new)]))
        cases = lines[len(new) + 1 : len(new) + 1 + check["cases"]]
        if old["version"] == 1 and check["form"] != "property":
            is_unsound |= any(tag in case for case in cases for tag in _KNOWN_BY_REPR)
        new += [json.dumps(check).encode(), *cases]
    data = header["files"] + [name for name in header["tests"] if not name.endswith(".py")]
    sources = header["sources"] = dict(header["sources"])
    for name, stored in sources.items():
        was_read_as_text = name not in data or old["version"] == 1
        if (content := contents.get(name)) and was_read_as_text and _fits(stored, content):
            sources[name] = fingerprints.of_file(content, name in data)
    if is_unsound:
        sources[fingerprints.REFERENCE] = _NO_FINGERPRINT
    return header, new


def _check(fields: dict[str, Any]) -> dict[str, Any]:
    """Assumptions were sentences, which name nothing now. Version 1 did not list them at all."""
    is_inferred = "assumptions" in fields or (fields["seeds"] and fields["declaration"] is None)
    form = "property" if fields["form"] == "law" else fields["form"]
    return {"views": None, **fields, "form": form, "settled": [] if is_inferred else None}


def _fits(fingerprint: object, data: bytes) -> bool:
    """In whichever encoding the grader that made the fingerprint read the file."""
    texts = (data.removeprefix(b"\xef\xbb\xbf").decode(name, "replace") for name in _ENCODINGS)
    return any(fingerprints.of_text(with_plain_line_ends(text)) == fingerprint for text in texts)
