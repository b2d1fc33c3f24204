"""Makes a student's text safe to show: nothing in it can act on a terminal or hide."""

from grader.script.texts import CUT

_NAMED = {"\t": "\\t", "\r": "\\r", "\n": "\\n"}


def visible(text: str, keep: str = "\n") -> str:
    """With each control, invisible or unusual space character written as its escape."""
    if text.isprintable() or text.translate(str.maketrans("", "", keep)).isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or letter in keep else _escape(letter) for letter in text
    )


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - len(CUT)] + CUT


def _escape(character: str) -> str:
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:  # A byte that is no UTF-8.
        return f"\\x{code - 0xDC00:02x}"
    return _NAMED.get(character) or ascii(character)[1:-1]
