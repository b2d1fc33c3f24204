"""The page's own files: its bundles, and an `index.html` that may reach no other address."""

import base64
import hashlib
from html import escape

from grader.authoring.files import Files
from grader.course.model import LANGUAGES, Course, in_language
from grader.site.assets import digest_of
from grader.supplies.cache import WEB, Cache
from grader.supplies.scripts import bundle
from grader.words import say

INDEX = "index.html"
_PYTHON = "blob: 'wasm-unsafe-eval'"
# The frame, and the Web Worker in it, are held to both.
_OF_PAGE = (
    "default-src 'self'; script-src 'self' {scripts}; worker-src 'self' blob:; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)
_OF_FRAME = "default-src 'none'; script-src {scripts}; worker-src blob:"


def page_files(course: Course, cache: Cache) -> tuple[Files, str]:
    """With a digest of their code."""
    page = bundle(cache, "site/main.tsx")
    files = {
        "page.js": (page / "main.js").read_bytes(),
        "page.css": (page / "main.css").read_bytes(),
        "service.js": (bundle(cache, "engine/service.ts") / "service.js").read_bytes(),
    }
    guard, frame, index = (
        (WEB / name).read_text("utf-8")
        for name in ("engine/guard.js", "engine/frame.js", f"site/{INDEX}")
    )
    code = digest_of(b"".join([*files.values(), (guard + frame + index).encode()]))
    title = escape(in_language(course.titles, course.language))
    framed = _policy(_OF_FRAME, frame) + f"<script>{frame}</script>"
    head = (
        _policy(_OF_PAGE, guard, frame),
        f"<title>{title}</title>",
        f'<meta name="grader-code" content="{code}">',
        f'<meta name="grader-frame" content="{escape(framed)}">',
        f"<script>{guard}</script>",
    )
    changes = {
        '<html lang="en"': f'<html lang="{course.language}"',
        '"page.js"': f'"page.js?{code}"',
        '"page.css"': f'"page.css?{code}"',
        "</body>": f"{_notice('too-old')}{_notice('from-a-file')}</body>",
        "<title></title>": "\n".join(head),
    }
    for old, new in changes.items():
        index = index.replace(old, new, 1)
    return files | {INDEX: index.encode()}, code


def _policy(rules: str, *scripts: str) -> str:
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()) for script in scripts)
    allowed = " ".join([*(f"'sha256-{digest.decode()}'" for digest in digests), _PYTHON])
    return f'<meta http-equiv="Content-Security-Policy" content="{rules.format(scripts=allowed)}">'


def _notice(name: str) -> str:
    """`web/engine/guard.js` shows it."""
    texts = (f'<span lang="{own}">{escape(say(own, f"engine.{name}"))}</span>' for own in LANGUAGES)
    return f'<p id="{name}" role="alert" hidden>{"<br>".join(texts)}</p>\n'
