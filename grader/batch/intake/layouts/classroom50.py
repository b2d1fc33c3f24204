"""What `gh teacher download` writes: a clone for each student, each with its last result."""

import json

from grader.batch.intake.files import Entry, File, Person, Platform, Reason, Receipt
from grader.batch.tables import cells

_MARK, _RESULT, _SCORES = ".classroom50.yaml", "result.json", "scores.csv"
_ADDED = (_RESULT, "results.json", "release-body.md")
_MAX_RESULT_BYTES = 10 << 20


def by_clone(entries: list[Entry], at: int) -> list[File | Entry] | None:
    """None unless most of the folders at this depth are such clones."""
    inside = [entry for entry in entries if entry.location[at + 1 :] not in ((), ("",))]
    marked = {entry.location[at] for entry in inside if entry.location[at + 1 :] == (_MARK,)}
    if 2 * len(marked) <= len(folders := {entry.location[at] for entry in inside}):
        return None
    results = {own.location[at]: own for own in inside if own.location[at + 1 :] == (_RESULT,)}
    receipts = {folder: _receipt(folder, results.get(folder)) for folder in folders}
    found: list[File | Entry] = []
    for entry in entries:
        folder, parts = entry.location[at], entry.location[at + 1 :]
        if "/".join(parts) in _ADDED or (folder == _SCORES and not parts):
            entry = entry.refused(Reason.CLUTTER)
        found.append(File(entry, receipts[folder], parts) if parts and folder in folders else entry)
    return found


def _receipt(folder: str, result: Entry | None) -> Receipt:
    """The time is the one that Classroom 50 goes by: that of the commit that it graded last."""
    try:
        fields = json.loads(result.peek(_MAX_RESULT_BYTES) if result else b"{}")
    except (ValueError, RecursionError):
        fields = {}
    time = cells.only_reading(str(fields.get("datetime"))) if isinstance(fields, dict) else None
    return Receipt(Person(folder, Platform.CLASSROOM_50), f"{folder}/", time=time)
