"""How a generated repository gets the grader, which no package index has."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from packaging.version import Version

from grader.authoring.files import Files, files_below, zipped
from grader.authoring.shipping import requirements
from grader.authoring.shipping.requirements import DISTRIBUTION, REQUIREMENTS
from grader.course.decoding import write_whole
from grader.course.errors import UserError
from grader.supplies.cache import WEB
from grader.version import VERSION
from grader.words import Phrase

PACKAGE = Path(__file__).parents[2]
BUNDLED = "bundled"
TOOLS = "tools"
_WITHOUT_EXAMPLE = "for-students"
"""The folder in the grader's repository from which pip builds it without the example course."""
_URL = re.compile(r"(git\+)?(https?|ssh|file)://\S+")
_WHEEL = "Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def for_instructor(url: str | None = None) -> Files:
    """A `requirements.txt` that names `url`, or else a wheel that comes with it."""
    if url is None:
        name, content = _own_wheel()
        return {REQUIREMENTS: f"./{TOOLS}/{name}\n".encode(), f"{TOOLS}/{name}": content}
    if not _URL.fullmatch(url):
        raise UserError(Phrase("shipping.no-url", text=url))
    if requirements.has_login(url):
        raise UserError(Phrase("shipping.url-has-login"))
    return {REQUIREMENTS: f"{DISTRIBUTION} @ {url}\n".encode()}


def for_students(packages: Sequence[str], url: str | None = None, present: str = "") -> Files:
    """Never with the example course, and with a course's packages. The rest of `present` stays."""
    earlier = requirements.grader_line(present)
    url = url or requirements.url_in(earlier)
    is_own_choice = earlier and not url and not earlier.endswith(".whl")
    files = {} if is_own_choice else for_instructor(url and _without_example(url))
    line = files[REQUIREMENTS].decode().strip() if files else earlier
    text = present.replace(earlier, line) if earlier else line
    return files | {REQUIREMENTS: requirements.with_packages(text, packages).encode()}


def renew_wheel(root: Path) -> str | None:
    """Replaces an earlier grader's wheel in a course, whose CI could not read today's recordings.

    Gives the path of the new one, if it did.
    """
    text = requirements.text_of(root / REQUIREMENTS)
    line = requirements.grader_line(text)
    found = re.fullmatch(rf"\./{TOOLS}/{DISTRIBUTION}-(\d+(?:\.\d+)*)-py3-none-any\.whl", line)
    if not found or Version(found[1]) >= Version(VERSION):
        return None
    name, content = _own_wheel()
    (root / TOOLS).mkdir(exist_ok=True)
    write_whole(root / TOOLS / name, content)
    write_whole(root / REQUIREMENTS, text.replace(line, f"./{TOOLS}/{name}").encode())
    (root / line).unlink(missing_ok=True)
    return f"{TOOLS}/{name}"


def _without_example(url: str) -> str:
    address, _, fragment = url.partition("#")
    if address.endswith(".whl"):
        raise UserError(Phrase("shipping.url-of-wheel", text=url))
    options = dict(part.partition("=")[::2] for part in fragment.split("&") if part)
    folder = options.get("subdirectory", "").removesuffix(_WITHOUT_EXAMPLE)
    options["subdirectory"] = posixpath.join(folder, _WITHOUT_EXAMPLE)
    return f"{address}#" + "&".join(f"{key}={value}" for key, value in options.items())


def _own_wheel() -> tuple[str, bytes]:
    """The running grader without its example course, whose references are not for students."""
    try:
        installed = metadata.distribution(DISTRIBUTION)
    except metadata.PackageNotFoundError as error:
        raise UserError(Phrase("shipping.not-installed")) from error
    if installed.version != VERSION:  # A clone was updated, and its requirements may be others.
        raise UserError(Phrase("shipping.reinstall", version=VERSION, installed=installed.version))
    stem = f"{DISTRIBUTION}-{VERSION}"
    every = files_below(PACKAGE.parent, PACKAGE)
    files = {name: every[name] for name in every if not name.startswith(f"grader/{BUNDLED}/")}
    files |= {f"grader/{name}": content for name, content in files_below(WEB.parent, WEB).items()}
    # Deno is large, and is fetched if a command ever needs it.
    described = re.sub(r"(?m)^Requires-Dist: deno\b.*\n", "", installed.read_text("METADATA") or "")
    files[f"{stem}.dist-info/METADATA"] = described.encode()
    entry_points = installed.read_text("entry_points.txt") or ""
    files[f"{stem}.dist-info/entry_points.txt"] = entry_points.encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_hash(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
