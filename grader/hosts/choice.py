"""Picks the host for this machine. It imports little, so that a host can warm up early."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.hosts.interface import Host


def default_host() -> Host:
    """Only the one that is picked is imported: the other may not load on this platform."""
    if sys.platform != "win32" and os.environ.get("GRADER_WORKER") != "spawn":
        from grader.hosts.native.fork import ForkHost

        return ForkHost()
    from grader.hosts.native.spawn import SpawnHost

    return SpawnHost()
