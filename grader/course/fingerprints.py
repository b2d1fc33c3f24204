"""Short digests that tell whether a file is still the one that a recording was made from."""

from binascii import crc32

from grader.course.decoding import decode

REFERENCE = "<reference>"
"""What a recording calls the reference among its sources."""


def of_text(text: str) -> str:
    return f"{crc32(text.rstrip().encode('utf-8', 'replace')):08x}"


def of_source(data: bytes) -> str:
    """Git's line ends and an editor's encoding leave it alone."""
    return of_text(decode(data)[0])


def of_file(data: bytes, is_data: bool) -> str:
    """A program may read every byte of a data file, so only git's line ends leave it alone."""
    if not is_data:
        return of_source(data)
    content = data if b"\0" in data else data.replace(b"\r\n", b"\n")
    return f"{crc32(content):08x}"
