"""Fork servers that outlast a test. Starting one takes as long as ten workers do."""

import sys
from collections import defaultdict
from pathlib import Path

from grader.hosts.native.command import environment, library_folders
from grader.hosts.native.fork import ForkHost


class KeptHosts:
    """Called in place of `ForkHost`, it gives a host that borrows real ones."""

    def __init__(self):
        self.idle = defaultdict(list)

    def __call__(self):
        return _Borrower(self.idle)

    def close(self):
        for host in (host for hosts in self.idle.values() for host in hosts):
            host.close()


class _Borrower:
    def __init__(self, idle):
        self._idle, self._hosts, self._protected = idle, {}, ()

    def warm_up(self):
        pass

    def protect(self, folders):
        """A folder outside Python's own is closed to a worker whether it is protected or not."""
        pythons = (sys.prefix, sys.base_prefix, *library_folders())
        inside = (own for own in folders if any(map(Path(own).is_relative_to, pythons)))
        self._protected = tuple(inside)

    def start(self, job):
        settings = repr((environment(), library_folders(), self._protected))
        if settings not in self._hosts:
            idle = self._idle[settings]
            self._hosts[settings] = idle.pop() if idle else ForkHost()
            self._hosts[settings].protect(self._protected)
        return self._hosts[settings].start(job)

    def close(self):
        while self._hosts:
            settings, host = self._hosts.popitem()
            self._idle[settings].append(host)
