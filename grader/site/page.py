"""The page's own files: its bundles, and an `index.html` that may reach no other address."""

import base64
import hashlib

from jinja2 import Template

from grader.authoring.files import Files
from grader.course.model import Course, in_language
from grader.site.assets import digest_of
from grader.supplies.cache import WEB, Cache
from grader.supplies.scripts import bundle
from grader.words import for_page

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
    html = Template(index, autoescape=True).render(
        language=course.language,
        title=in_language(course.titles, course.language),
        policy=_policy(_OF_PAGE, guard, frame),
        frame=f"{_policy(_OF_FRAME, frame)}<script>{frame}</script>",
        guard=guard,
        code=code,
        words=for_page("engine"),
    )
    return files | {INDEX: html.encode()}, code


def _policy(rules: str, *scripts: str) -> str:
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()) for script in scripts)
    allowed = " ".join([*(f"'sha256-{digest.decode()}'" for digest in digests), _PYTHON])
    return f'<meta http-equiv="Content-Security-Policy" content="{rules.format(scripts=allowed)}">'
