"""Which paths student code may read: Python, its packages and the system's libraries."""

import os
import sys

from grader.worker.scratch import canonical, inside

_SYSTEM = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/usr/share/locale",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/mime.types",
    "/dev/urandom",
)
_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
_TURTLE = os.path.join(_PACKAGE, "worker", "libraries", "turtle")
"""It is loaded only once a program draws."""


class Policy:
    """The nearest rule decides: a virtual environment may lie in a course, and the reverse."""

    def __init__(self, libraries: list[str], protected: list[str]) -> None:
        own = [*sys.path, *libraries, os.path.join(sys.base_prefix, "lib"), _TURTLE]
        if sys.platform == "win32":
            own.append(sys.base_prefix)
        roots = {canonical(path) for path in (*own, *_SYSTEM) if os.path.exists(path)}
        # Every installed copy of the grader holds the references of the bundled course.
        copies = [_PACKAGE, *(copy for root in roots for copy in _copies_below(root))]
        self.protected = sorted({canonical(path) for path in (*protected, *copies)})
        self.roots = sorted(roots.difference(self.protected))

    def may_read(self, path: str) -> bool:
        def nearest(folders: list[str]) -> int:
            return max((len(folder) for folder in folders if inside(path, folder)), default=0)

        return nearest(self.roots) > nearest(self.protected)

    def readable_trees(self) -> list[str]:
        """The roots, cut into whole trees that hold nothing protected."""
        trees, pending = [], list(self.roots)
        while pending:
            path = pending.pop()
            if not any(inside(secret, path) for secret in self.protected):
                trees.append(path)
            elif path not in self.protected:
                pending += [entry.path for entry in _entries(path) if not entry.is_symlink()]
        return trees


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _copies_below(root: str) -> list[str]:
    homes = [root]
    if os.path.basename(root) in ("lib", "lib64"):
        homes += [entry.path for entry in _entries(root) if entry.name.startswith("python")]
    places = [
        os.path.join(home, packages, "grader")
        for home in homes
        for packages in ("", "site-packages", "dist-packages")
    ]
    return [place for place in places if os.path.isdir(place)]
