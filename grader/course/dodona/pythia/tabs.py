"""Reads each `N.in` with its `N.out` as a tab of checks, in each language that it has."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from grader.course.decoding import read_text
from grader.course.dodona.checks import checks_of
from grader.course.dodona.errors import reading
from grader.course.dodona.pythia.doctest_judge import Doctest
from grader.course.dodona.pythia.output_judge import output_scripts
from grader.course.dodona.pythia.settings import Settings, split_settings, translated
from grader.course.errors import CourseError
from grader.course.model import Check, Variant, cues_in
from grader.words import Phrase


class Tab(NamedTuple):
    path: Path
    """Of its `N.in`."""
    given: str
    expected: str
    settings: Settings


def read_tabs(evaluation: Path) -> list[Tab]:
    tabs = []
    for path in sorted(evaluation.glob("*.in"), key=lambda path: (len(path.name), path.name)):
        given, answers = read_text(path), path.with_suffix(".out")
        if not answers.exists() and ">>>" not in given:
            raise CourseError(answers, None, Phrase("dodona.no-answers"))
        with reading(answers):
            expected, settings = split_settings(read_text(answers) if answers.exists() else "")
        tabs.append(Tab(path, given, expected, settings))
    return tabs


def variants_of(tabs: Sequence[Tab], judge: str | None) -> list[Variant]:
    """The tests as they are written, then in each language that they are translated to."""
    variants = []
    languages = dict.fromkeys(code for tab in tabs for code in tab.settings.languages)
    for language in (None, *languages):
        checks, cues = [], set()
        for number, tab in enumerate(tabs, 1):
            cues |= _cues(tab.settings, language)
            checks += _checks(number, tab, language, judge)
        variants.append(Variant(tuple(sorted(cues)), tuple(checks), language or ""))
    return variants


def _cues(settings: Settings, language: str | None) -> set[str]:
    """The words that a translation brings in. Without a language, those that any takes out."""
    if language:
        own = settings.languages.get(language, [])
        return {cue for _, old, new in own for cue in cues_in(new) - cues_in(old)}
    replaced = chain.from_iterable(settings.languages.values())
    return {cue for _, old, new in replaced for cue in cues_in(old) - cues_in(new)}


def _checks(number: int, tab: Tab, language: str | None, judge: str | None) -> list[Check]:
    path, given, expected, settings = tab
    words = settings.languages.get(language or "", [])
    has_examples = bool(re.search(r"(?m)^ *>>> ", given))
    with reading(path):
        if has_examples and (judge == "doctest" or not expected.strip()):
            script = Doctest(settings, language).script(given)
            scripts = [script] if script else []
        else:
            texts = translated(given, words), translated(expected, words)
            scripts = output_scripts(*texts, settings)
        title = translated(settings.values.get("tab name", ""), words, title=True)
    return checks_of(number, title, scripts)
