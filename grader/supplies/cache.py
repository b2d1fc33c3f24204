"""The cache: folders that are either whole or absent, however many processes fill them."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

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
            draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=folder.parent))
        except OSError as error:
            problem = Phrase("supplies.no-cache", folder=self.folder, problem=error.strerror)
            raise SupplyError(problem) from error
        try:
            (filled := draft / "entry").mkdir()
            fill(filled)
            try:
                filled.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another process was first.
                    raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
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

    @contextlib.contextmanager
    def _showing(self, task: str, subject: str) -> Iterator[None]:
        title = self.language and say(self.language, f"supplies.{task}.busy", subject=subject)
        if not (title and sys.stderr.isatty()):
            if title and title not in self._shown:
                self._shown.add(title)
                print(title, file=sys.stderr, flush=True)
            yield
            return
        from rich import console, progress  # Slow to import, and only a terminal needs it.

        text = progress.TextColumn("{task.description}", markup=False)
        parts = (text, progress.BarColumn(), progress.TimeElapsedColumn())
        with progress.Progress(*parts, console=console.Console(stderr=True), transient=True) as bar:
            bar.add_task(title, total=None)
            yield


def _users_caches() -> Path:
    if named := os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA"):
        return Path(named)
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
