"""A planned check's data, as one short text in a recording."""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any


def packed(plan: object) -> str:
    return b64encode(zlib.compress(json.dumps(plan).encode(), 9)).decode()


def unpacked(text: str) -> Any:
    """Its records come back as lists."""
    return json.loads(zlib.decompress(b64decode(text)))
