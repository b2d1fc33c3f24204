"""Keeps the chosen files out of memory until they are graded and reported."""

import hashlib
from dataclasses import dataclass
from typing import IO


@dataclass(frozen=True, slots=True)
class Ticket:
    offset: int
    size: int
    digest: bytes


class Shelf:
    def __init__(self, temporary_file: IO[bytes]) -> None:
        self._file = temporary_file

    def put(self, data: bytes) -> Ticket:
        offset = self._file.seek(0, 2)
        self._file.write(data)
        return Ticket(offset, len(data), hashlib.sha256(data).digest())

    def get(self, ticket: Ticket) -> bytes:
        self._file.seek(ticket.offset)
        return self._file.read(ticket.size)
