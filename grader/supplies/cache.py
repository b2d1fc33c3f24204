"""The cache: folders that are either whole or absent, and filled once however many ask for them."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from filelock import FileLock

from grader.course.errors import UserError
from grader.words import Phrase, say

_PACKAGE = Path(__file__).parents[1]
WEB = _PACKAGE / "web" if (_PACKAGE / "web").is_dir() else _PACKAGE.parent / "web"
"""The TypeScript, and the pinned versions: inside the package once that is installed."""


class SupplyError(UserError):
    """Something could not be fetched or made."""


class Cache:
    """With a language, it shows on the error stream what it is busy with."""

    def __init__(self, language: str | None = None) -> None:
        self.language, self._shown = language, set[str]()
        self.folder = Path(os.environ.get("GRADER_CACHE") or _users_caches() / "oefengrader")
        self.folder = self.folder.resolve()  # Deno gives no permission through a link.

    def entry(self, name: str, fill: Callable[[Path], None]) -> Path:
        """The folder with this name. If it is not there yet, `fill` gets an empty one."""
        folder = self.folder / name
        if folder.is_dir():
            return folder
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            turn = FileLock(folder.with_name(f".{folder.name}.lock")).acquire()
        except OSError as error:
            problem = Phrase("supplies.no-cache", folder=self.folder, problem=error.strerror)
            raise SupplyError(problem) from error
        with turn, tempfile.TemporaryDirectory(prefix=".draft-", dir=folder.parent) as draft:
            if not folder.is_dir():  # Another process may have been filling it.
                (filled := Path(draft, "entry")).mkdir()
                fill(filled)
                filled.rename(folder)
        return folder

    def run(
        self,
        task: str,
        subject: str,
        command: Sequence[str | Path],
        folder: Path,
        variables: Mapping[str, str] = {},
        given: str = "",
    ) -> bytes:
        """The output of a tool. The task is `fetch` or `make`. Raises SupplyError."""
        with self._showing(task, subject):
            done = subprocess.run(
                command,
                cwd=folder,
                env={**os.environ, **variables},
                input=given.encode(),
                capture_output=True,
            )
        if done.returncode:
            complaint = done.stderr.decode(errors="replace")
            lines = [line.strip() for line in complaint.splitlines() if line.strip()]
            errors = (at for at, line in enumerate(lines) if "error" in line[:10].lower())
            problem = " ".join(lines[next(errors, -1) :])[:500] or done.returncode
            raise SupplyError(Phrase(f"supplies.{task}.failed", subject=subject, problem=problem))
        return done.stdout

    def _showing(self, task: str, subject: str) -> AbstractContextManager[object]:
        title = self.language and say(self.language, f"supplies.{task}.busy", subject=subject)
        if title and sys.stderr.isatty():
            from rich.console import Console  # Slow to import, and only a terminal needs it.

            return Console(stderr=True).status(title)
        if title and title not in self._shown:
            self._shown.add(title)
            print(title, file=sys.stderr, flush=True)
        return nullcontext()


def _users_caches() -> Path:
    if named := os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA"):
        return Path(named)
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
