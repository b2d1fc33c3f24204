"""The probe that notes what a program tells its turtles, whether or not that leaves a trace."""

import os
import sys
from binascii import crc32
from types import FrameType

from grader.worker import libraries
from grader.worker.probes.watcher import Watcher

_TURTLE = os.path.join(os.path.dirname(libraries.__file__), "turtle", "")


class Steering(Watcher):
    """Gives a digest of those calls."""

    def start(self) -> None:
        self._digest = 0
        sys.setprofile(self._notice)

    def stop(self, value: object) -> object:
        sys.setprofile(None)
        return self._digest

    def _notice(self, frame: FrameType, event: str, argument: object) -> None:
        is_turtles = event == "call" and frame.f_code.co_filename.startswith(_TURTLE)
        if is_turtles and frame.f_back and self._program.owns(frame.f_back):
            call = frame.f_code.co_name, _plain(dict(frame.f_locals))
            self._digest = crc32(ascii(call).encode(), self._digest)


def _plain(value: object) -> object:
    """With each number as a float, and without objects, whose text holds their address."""
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, dict):
        return _plain(list(value.items()))
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    return value if isinstance(value, str) else None


WATCHER = Steering
