"""What `watch` waits for: a file that is saved, or a key."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import watchfiles

from grader.course.model import Exercise
from grader.course.native.references import code_files

_SETTLE_MS, _KEY_MS = 5, 50
# Some network and container folders report no changes, so also look now and then.
_LOOK_SECONDS = 0.5


class Events:
    """Saves count from the moment that it is made."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self._exercises = exercises
        self._stamps = [_stamp(exercise) for exercise in exercises]

    def wait(self, pressed: Callable[[], str]) -> Iterator[Exercise | str]:
        looked = time.monotonic()
        for changes in _moments([exercise.folder for exercise in self._exercises]):
            if key := pressed():
                yield key.lower()
            if changes or time.monotonic() - looked > _LOOK_SECONDS:
                yield from self._saved()
                looked = time.monotonic()

    def _saved(self) -> Iterator[Exercise]:
        for position, exercise in enumerate(self._exercises):
            stamp = _stamp(exercise)
            if stamp and stamp != self._stamps[position]:
                self._stamps[position] = stamp
                yield exercise


def _moments(folders: list[Path]) -> Iterator[object]:
    """When to look. Folders are watched, not files: many editors save by renaming."""
    with contextlib.suppress(OSError):  # Then this system tells of no changes.
        yield from watchfiles.watch(
            *folders,
            watch_filter=None,
            step=_SETTLE_MS,
            debounce=int(_LOOK_SECONDS * 1000),
            rust_timeout=_KEY_MS,
            yield_on_timeout=True,
        )
    while True:
        time.sleep(_KEY_MS / 1000)
        yield None


def _stamp(exercise: Exercise) -> object:
    """Of all its code. None in the midst of a save, while a file is away."""
    paths = [exercise.stub, *(exercise.folder / name for name in code_files(exercise.folder))]
    try:
        return [
            (status.st_mtime_ns, status.st_size, status.st_ino) for status in map(Path.stat, paths)
        ]
    except OSError:
        return None
