"""What a site holds of each exercise. `web/engine/course.ts` has the same as types."""

import pickle

from grader.authoring.shipping.copies import stubs_of
from grader.course import locate
from grader.course.decoding import read_text
from grader.course.model import LANGUAGES, Course, Exercise, Suite, Text, in_language
from grader.course.work.submission import NOTEBOOK, read_python
from grader.feedback.blocks import to_fields
from grader.feedback.drawings.pictures import asked_for
from grader.hosts.wasm.packs import pack
from grader.site.assets import Assets, digest_of
from grader.site.browser.work import SUITE, PageData
from grader.site.statements import Renderer
from grader.words import Phrase, Words

_MAX_SHOWN = 100_000
"""Bytes of a data file."""


def described(
    exercise: Exercise, suite: Suite, obstacle: Phrase | None, renderer: Renderer, assets: Assets
) -> PageData:
    """Of an exercise in a copy. The `obstacle` is why it cannot run in a browser."""
    statements = {language: renderer.statement(exercise, language) for language in LANGUAGES}
    details = {
        "statement": {language: statement.html for language, statement in statements.items()},
        "hints": {language: renderer.hints(exercise, suite, language) for language in LANGUAGES},
        "drawings": {
            language: list(map(to_fields, asked_for(suite, language))) for language in LANGUAGES
        },
        "data": [_data_file(name, content, assets) for name, content in suite.files],
    }
    gist = statements[exercise.course.language].gist
    return {
        "name": exercise.name,
        "gist": gist and digest_of(gist.encode()),
        "title": {language: statement.title for language, statement in statements.items()},
        "maxScore": suite.max_score,
        "stubs": _stubs(exercise),
        "unavailable": obstacle and {language: obstacle.worded(language) for language in LANGUAGES},
        "details": assets.add_json(details),
        "suite": assets.add_packed(_packed(suite, exercise)),
        "targets": sorted({check.target for check in suite.checks}),
    }


def sets_of(course: Course, exercises: list[Exercise]) -> list[PageData]:
    """Those of a copy, and one more for the exercises that are in none."""
    sets: list[PageData] = [
        {
            "title": translated(known.titles),
            "deadline": known.deadline and Words("en").show(known.deadline.replace(tzinfo=None)),
            "exercises": list(locate.weights_of(course, known)),
        }
        for known in course.term.sets
    ]
    listed = {name for known in sets for name in known["exercises"]}
    others = [exercise.name for exercise in exercises if exercise.name not in listed]
    return sets + ([{"title": None, "deadline": None, "exercises": others}] if others else [])


def translated(text: Text) -> Text:
    return {language: in_language(text, language) for language in LANGUAGES}


def _packed(suite: Suite, exercise: Exercise) -> bytes:
    """The judge that reads it comes in the same build."""
    held = pickle.dumps((suite, exercise.course.is_exam), protocol=5)
    return pack({SUITE.format(exercise.name): held})


def _stubs(exercise: Exercise) -> list[PageData]:
    """A notebook becomes the Python that the judge reads in it, so it is still not started."""
    stubs = []
    for path in stubs_of(exercise):
        file = path.relative_to(exercise.folder).as_posix()
        if file.endswith(NOTEBOOK):
            found, _ = read_python(file, path.read_bytes())
            stubs += [{"name": name, "text": python.source} for name, python in found.items()]
        else:
            stubs.append({"name": file, "text": read_text(path)})
    return stubs


def _data_file(name: str, content: bytes, assets: Assets) -> PageData:
    try:
        text = content.decode() if len(content) <= _MAX_SHOWN and b"\0" not in content else None
    except UnicodeDecodeError:
        text = None
    return {"name": name, "text": text, "url": assets.add(content, ".bin")["url"]}
