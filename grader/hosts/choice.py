"""Picks the host for this machine."""

import os
import sys

from grader.hosts.interface import Host


def default_host() -> Host:
    if sys.platform != "win32" and os.environ.get("GRADER_WORKER") != "spawn":
        from grader.hosts.native.fork import ForkHost

        return ForkHost()
    from grader.hosts.native.spawn import SpawnHost

    return SpawnHost()
