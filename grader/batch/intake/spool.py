"""Keeps the chosen files as they were read, and out of memory, until they are reported."""

import hashlib
import io
from collections.abc import Mapping
from typing import IO, NamedTuple

from grader.batch.intake.filenames import most_bytes
from grader.batch.intake.files import Address, File


class Spooled(NamedTuple):
    """A program that outlives its download. Its location and name are its entry point's."""

    location: Address
    name: str
    digest: bytes
    spool: IO[bytes]
    extents: dict[str, tuple[int, int]]
    """The offset and size of each file, by its path from the entry point, which has none."""

    @property
    def path(self) -> str:
        return "/".join(self.location)

    def read(self) -> dict[str, bytes]:
        """Its files, by their path as in `extents`."""
        work = {}
        for path, (offset, size) in self.extents.items():
            self.spool.seek(offset)
            work[path] = self.spool.read(size)
        return work


def keep(spool: IO[bytes], entry: File, companions: Mapping[str, File]) -> Spooled:
    """An `entry` that is among the companions leaves the entry point empty. Raises RefusedError."""
    extents, digest = {}, hashlib.sha256()
    for path, file in {"": entry, **companions}.items():
        # One more, so that the judge sees what is too large.
        data = file.entry.read(most_bytes(file.name) + 1)
        extents[path] = spool.seek(0, io.SEEK_END), spool.write(data)
        digest.update(ascii((path, len(data))).encode() + data)
    if entry in companions.values():
        extents[""] = 0, 0
    return Spooled(entry.location, entry.name, digest.digest(), spool, extents)
