"""Files that are named after their content, so that a browser never needs to ask again."""

import gzip
import hashlib
import json
import re
from typing import Any

from grader.authoring.files import Files

FOLDER = "assets"
Asset = dict[str, Any]
"""As the page reads it: its `url`, and its size in `bytes`."""


class Assets:
    def __init__(self) -> None:
        self.files: Files = {}

    def add(self, content: bytes, suffix: str) -> Asset:
        suffix = suffix.lower() if re.fullmatch(r"\.[A-Za-z0-9]{1,8}", suffix) else ".bin"
        url = f"{FOLDER}/{digest_of(content)}{suffix}"
        self.files[url] = content
        return {"url": url, "bytes": len(content)}

    def add_json(self, data: object) -> Asset:
        return self.add(as_json(data), ".json")

    def add_packed(self, content: bytes) -> Asset:
        """The page unpacks it. A plain server packs nothing, and another must not do so twice."""
        return self.add(packed(content), ".bin")


def packed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def as_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
