"""How a generated repository gets the grader, which no package index has."""

import base64
import hashlib
import re
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from grader.authoring.files import Files
from grader.authoring.shipping.archive import zipped
from grader.authoring.shipping.requirements import (
    REQUIREMENTS,
    names_grader,
    names_wheel,
    with_grader,
    with_packages,
)
from grader.course.errors import UserError

PACKAGE = Path(__file__).parents[2]
BUNDLED = "bundled"
_DISTRIBUTION = "oefengrader"
_URL = re.compile(r"(git\+)?(https?|ssh|file)://\S+")
_WHEEL = "Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def requirements(url: str | None = None) -> Files:
    """A `requirements.txt` that names `url`, or else a wheel that comes with it."""
    if url is None:
        name, content = _own_wheel()
        return {REQUIREMENTS: f"./tools/{name}\n".encode(), f"tools/{name}": content}
    if not _URL.fullmatch(url):
        raise UserError(f"--install-from takes a URL such as git+https://host/repo, not {url!r}")
    if re.search(r"://[^/@]*:[^/@]*@", url):
        raise UserError("--install-from: this URL holds a password, which all readers would get")
    return {REQUIREMENTS: f"{_DISTRIBUTION} @ {url}\n".encode()}


def for_copy(packages: Sequence[str], url: str | None = None, present: str = "") -> Files:
    """As `requirements`, with a course's packages. What else the `present` file holds stays."""
    if url is None and names_grader(present) and not names_wheel(present):
        return {REQUIREMENTS: with_packages(present, packages).encode()}
    files = requirements(url)
    grader = files[REQUIREMENTS].decode().strip()
    text = with_grader(present, grader) if names_grader(present) else grader
    return files | {REQUIREMENTS: with_packages(text, packages).encode()}


def _own_wheel() -> tuple[str, bytes]:
    """The running grader without its example course, whose references are not for students."""
    try:
        installed = metadata.distribution(_DISTRIBUTION)
    except metadata.PackageNotFoundError as error:
        raise UserError("the grader must be installed with pip to make a copy of itself") from error
    stem = f"{_DISTRIBUTION}-{installed.version}"
    files = {
        f"grader/{name.as_posix()}": (PACKAGE / name).read_bytes()
        for name in sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*"))
        if name.parts[0] != BUNDLED and (PACKAGE / name).is_file()
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
    }
    for name in ("METADATA", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_hash(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
