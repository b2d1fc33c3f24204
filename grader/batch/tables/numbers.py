"""A number with a decimal point or a decimal comma."""

import re

from grader.batch.errors import StopError

_PLAIN = re.compile(r"[-+]?(?:\d{1,12}(?:[.,]\d*)?|[.,]\d+)(?:[Ee][-+]?\d\d?)?")
_GROUPED = re.compile(r"([-+]?\d{1,3}([., '’])\d{3}(?:\2\d{3}){0,2})(?:(?!\2)[.,](\d+))?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def read_number(cell: str) -> float:
    """Raises StopError for what is no number, and for `1.234`, which may be either of two."""
    text = re.sub(r"^[−–]", "-", " ".join(cell.split()))
    text = re.sub(r"^([-+]) ", r"\1", text)
    if _EITHER.fullmatch(text):
        raise StopError("two-numbers", text=cell)
    if _PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    if found := _GROUPED.fullmatch(text):
        return float(f"{found[1].replace(found[2], '')}.{found[3] or 0}")
    raise StopError("no-number", text=cell)
