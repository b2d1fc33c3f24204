"""A pack holds files that WebAssembly mounts as they are, with nothing to unzip.

It is a line of JSON with the size of each file by its absolute path, and then their bytes.
"""

import json
from itertools import accumulate, pairwise

PackedFiles = dict[str, bytes]


def pack(files: PackedFiles) -> bytes:
    sizes = {path: len(content) for path, content in files.items()}
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])


def unpack(data: bytes) -> PackedFiles:
    line, _, contents = data.partition(b"\n")
    sizes: dict[str, int] = json.loads(line)
    spans = pairwise(accumulate(sizes.values(), initial=0))
    return {path: contents[start:end] for path, (start, end) in zip(sizes, spans, strict=True)}
