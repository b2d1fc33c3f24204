"""Deno, packages from npm, and bundles of `web/`. All of it raises SupplyError."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from grader.supplies.cache import WEB, Cache
from grader.supplies.wheels import pinned, pip_install


def deno(cache: Cache) -> Path:
    """The one that was installed with the grader. Linux seldom needs one, so fetches it late."""
    try:
        from deno import find_deno_bin

        return Path(find_deno_bin())
    except (ImportError, FileNotFoundError):
        folder = pip_install(cache, pinned("deno"), "programs", [])
        return next(path for path in folder.glob("*/deno*") if path.is_file())


def npm_package(cache: Cache, name: str) -> Path:
    """The files of a package that `web/deno.json` pins."""
    pin = json.loads((WEB / "deno.json").read_text("utf-8"))["imports"][name]
    subject = pin.removeprefix("npm:")
    stem = subject.replace("/", "+")

    def fill(folder: Path) -> None:
        (project := folder.parent / "project").mkdir()
        (project / "deno.json").write_text(json.dumps({"imports": {name: pin}}), "utf-8")
        _deno(cache, "fetch", subject, ["install", "--node-modules-dir=auto"], project)
        # Not by the link to it, which some file systems cannot hold.
        files = project / "node_modules" / ".deno" / stem / "node_modules" / name
        shutil.copytree(files, folder, dirs_exist_ok=True)

    return cache.entry(f"npm/{stem}", fill)


def bundle(cache: Cache, entry: str) -> Path:
    """For `site/main.ts` of `web/`: a folder with `main.js`, and `main.css` for its styles."""

    def fill(folder: Path) -> None:
        # A copy, since Deno may write to it.
        lock = f"--lock={shutil.copy(WEB / 'deno.lock', folder.parent)}"
        _deno(cache, "fetch", "JavaScript", ["install", lock, "--entrypoint", entry], WEB)
        options = [lock, "--platform=browser", "--minify", f"--outdir={folder}"]
        _deno(cache, "make", "JavaScript", ["bundle", *options, entry], WEB)

    digest = hashlib.sha256(entry.encode())
    for path in sorted(path for path in WEB.rglob("*") if path.is_file()):
        digest.update(b"\0%b\0%b" % (path.relative_to(WEB).as_posix().encode(), path.read_bytes()))
    return cache.entry(f"bundles/{digest.hexdigest()[:20]}", fill)


def deno_command(cache: Cache, entry: str, files: Sequence[Path], *v8: str) -> list[str]:
    """Runs a script of `web/`, from the cache's folder. Of that, it may read only these files."""
    flags = ("--disallow-code-generation-from-strings", *v8)
    # Whole paths could hold a comma.
    readable = ",".join(str(file.relative_to(cache.folder)) for file in files)
    return [
        *(str(deno(cache)), "run", "--no-config", "--no-lock", "--no-prompt", "--no-npm"),
        *("--no-remote", "--deny-import", f"--allow-read={readable}"),
        *(f"--v8-flags={','.join(flags)}", str(WEB / entry), *(file.as_uri() for file in files)),
    ]


def deno_variables(cache: Cache) -> dict[str, str]:
    quiet = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1", "RUST_BACKTRACE": "0"}
    return {"DENO_DIR": str(cache.folder / "deno"), **quiet}


def _deno(cache: Cache, task: str, subject: str, arguments: list[str], folder: Path) -> None:
    cache.run(task, subject, [deno(cache), *arguments], folder, deno_variables(cache))
