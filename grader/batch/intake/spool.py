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


class Spool:
    def __init__(self, temporary_file: IO[bytes]) -> None:
        self._file = temporary_file

    def keep(self, entry: File, companions: Mapping[str, File]) -> Spooled:
        """An `entry` that is among the companions leaves the entry point empty.

        Raises RefusedError.
        """
        extents, digests = {}, []
        for path, file in {"": entry, **companions}.items():
            # One more, so that the judge sees what is too large.
            data = file.entry.read(most_bytes(file.name) + 1)
            extents[path] = self._file.seek(0, io.SEEK_END), self._file.write(data)
            digests.append((path, hashlib.sha256(data).digest()))
        if entry in companions.values():
            extents[""] = 0, 0
        digest = digests[0][1]
        if companions:
            digest = hashlib.sha256(ascii([digest, *digests[1:]]).encode()).digest()
        return Spooled(entry.location, entry.name, digest, self._file, extents)


def work_of(program: Spooled) -> dict[str, bytes]:
    """Its files by their path. The entry point has none."""
    work = {}
    for path, (offset, size) in program.extents.items():
        program.spool.seek(offset)
        work[path] = program.spool.read(size)
    return work
