"""`--serve`: a plain file server on this computer alone."""

import contextlib
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_PORTS = range(8000, 8020)
"""A browser keeps work by the port, so the same one comes first each time."""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # The reader left in the middle of a file.
            super().handle()


class _SiteServer(ThreadingHTTPServer):
    # On Windows, reuse would let it share a port that another server listens on.
    allow_reuse_address = sys.platform != "win32"


def server_for(root: Path) -> ThreadingHTTPServer:
    handler = partial(_Quiet, directory=root)
    for port in _PORTS:
        with contextlib.suppress(OSError):
            return _SiteServer(("127.0.0.1", port), handler)
    return _SiteServer(("127.0.0.1", 0), handler)
