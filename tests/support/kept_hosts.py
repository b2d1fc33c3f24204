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
        self._idle, self._hosts, self._links = idle, {}, []

    def warm_up(self):
        pass

    def start(self, job, protected):
        """A folder outside Python's own is closed to a worker whether it is protected or not."""
        pythons = (sys.prefix, sys.base_prefix, *library_folders())
        protected = [own for own in protected if any(map(Path(own).is_relative_to, pythons))]
        settings = repr((environment(), library_folders(), protected))
        if settings not in self._hosts:
            idle = self._idle[settings]
            self._hosts[settings] = idle.pop() if idle else ForkHost()
        link = self._hosts[settings].start(job, protected)
        self._links = [*(own for own in self._links if not own.is_closed), link]
        return link

    def close(self):
        while self._links:
            self._links.pop().close()
        while self._hosts:
            settings, host = self._hosts.popitem()
            self._idle[settings].append(host)
