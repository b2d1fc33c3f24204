"""Picks, from one student's files, the entry point for each exercise."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from grader.batch.intake.companions import companions, imported_by
from grader.batch.intake.exercises import Exercises, code_in, has_main_program
from grader.batch.intake.filenames import is_code, is_document, suffix_of
from grader.batch.intake.files import Address, File, Reason
from grader.batch.intake.fit import Fit, guess, why_excluded
from grader.batch.intake.site_files import in_their_folders
from grader.course.filenames import is_test_file
from grader.course.work.submission import NOTEBOOK
from grader.judge.outline import Outline

_MAX_STUB_BYTES = 20_000
_MAX_COMPARED, _MAX_SPARES = 100, 8
_FREE = (Reason.NO_EXERCISE, Reason.OTHER_EXERCISE)

Reasons = dict[Address, Reason]
"""Why each file is not graded, unless it is picked or imported after all."""


class Pick(NamedTuple):
    """A file that is taken for an exercise."""

    file: File
    fit: Fit
    rivals: tuple[File, ...] = ()
    """All that fit equally well; or the file alone, if it fits another exercise just as well."""
    attempts: int = 1
    """How many there were for this exercise."""
    companions: Mapping[str, File] = {}

    def among(self, files: list[File], exercises: Exercises, exercise: str) -> "Pick":
        """With those of the `files` that it needs."""
        return self._replace(companions=companions(self.file, files, exercises, exercise))

    @property
    def files(self) -> list[File]:
        return [self.file, *self.companions.values()]


class Matched(NamedTuple):
    files: list[File]
    picks: dict[str, Pick]
    """By exercise."""
    reasons: Reasons


def choose(files: list[File], exercises: Exercises, wanted: Collection[str]) -> Matched:
    """Where one exercise is wanted, a student's only Python file is taken for it."""
    files = in_their_folders(files, exercises)
    if len(files) == len(wanted) == 1 and _is_loose(files[0], exercises):
        return Matched(files, dict.fromkeys(wanted, Pick(files[0], Fit.ONLY_FILE)), {})
    reasons: Reasons = {}
    picks = {}
    for name, found in _candidates(files, exercises, wanted, reasons).items():
        best = found
        if len(found) > 1:
            reasons |= {pick.file.location: Reason.BETTER_MATCH for pick in found}
            best = _best(_without_stubs(_with_imports_marked(found), name, exercises), reasons)
        if len(best) > 1:
            picks[name] = best[0]._replace(rivals=tuple(pick.file for pick in best))
        elif best:
            attempts = {pick.file.receipt.attempt for pick in found}
            picks[name] = best[0]._replace(attempts=len(attempts))
    reasons |= {file.location: Reason.AMBIGUOUS for pick in picks.values() for file in pick.rivals}
    for file in files:
        unknown = Reason.NO_EXERCISE if is_code(file.name) else Reason.NOT_PYTHON
        reasons.setdefault(file.location, unknown)
    return Matched(files, picks, reasons)


def spares(
    matched: Matched, exercises: Exercises, wanted: Collection[str]
) -> dict[str, list[Pick]]:
    """For each exercise without work of its own, the files that may hold it among other answers."""
    picked = {pick.file.location: pick.fit for pick in matched.picks.values()}
    files = [
        file
        for file in matched.files[:_MAX_COMPARED]
        if is_code(file.name) and not file.receipt.titles
        if file.location in picked or matched.reasons[file.location] in _FREE
    ]
    # A stub is often handed in untouched, beside a file of the student's own naming.
    has_own_file = files[1:] and any(picked.get(file.location, -1) < Fit.NAMED for file in files)
    lacking = [
        name
        for name in wanted
        if not (pick := matched.picks.get(name))
        or (has_own_file and not pick.rivals and exercises.is_stub(name, pick.file.peek()))
    ]
    found: dict[str, list[Pick]] = {name: [] for name in wanted}
    for file in files if lacking else ():
        for name, fit in _also_for(file, lacking, exercises):
            if len(found[name]) < _MAX_SPARES:
                found[name].append(Pick(file, fit))
    return found


def _also_for(file: File, lacking: list[str], exercises: Exercises) -> Iterator[tuple[str, Fit]]:
    data = file.peek()
    defined = set[str]().union(*exercises.defined_in(data))
    programs = exercises.programs.intersection(lacking)
    if defined.isdisjoint(lacking) and not (programs and has_main_program(code_in(data))):
        return
    fit, groups = guess(file, exercises, lacking)
    meant = set[str]().union(*groups)
    # Two exercises may ask for the same function, or for much the same program.
    taken = frozenset[str]().union(*(exercises.asked[name] for name in meant))
    for name in (name for name in lacking if name not in meant):
        if name in defined and exercises.asked[name] - taken:
            yield name, Fit.DEFINES
        elif name in programs and has_main_program(code_in(data)):
            if fit is Fit.DEFINES and len(groups) > 1 and not exercises.asked[name]:
                yield name, Fit.DEFINES
            elif fit is Fit.DEFINES or exercises.programs.isdisjoint(meant):
                yield name, Fit.GUESSED


def is_blank(data: bytes) -> bool:
    """Whether it holds no work yet. What cannot be parsed may well hold some."""
    return len(data) <= _MAX_STUB_BYTES and Outline(code_in(data)).is_all_blank()


def _candidates(
    files: list[File], exercises: Exercises, wanted: Collection[str], reasons: Reasons
) -> dict[str, list[Pick]]:
    """For each wanted exercise. Notes in `reasons` what is excluded, or points at some exercise."""
    candidates: dict[str, list[Pick]] = defaultdict(list)
    for file in files:
        if reason := why_excluded(file, exercises):
            reasons[file.location] = reason
            continue
        fit, groups = guess(file, exercises, wanted)
        for group in groups:
            reasons[file.location] = Reason.OTHER_EXERCISE
            names = group.intersection(wanted)
            for name in names:
                candidates[name].append(Pick(file, fit, (file,) if len(names) > 1 else ()))
    if len(wanted) == 1:
        (name,) = wanted
        candidates[name] += _unplaced(files, reasons, candidates[name])
    return candidates


def _is_loose(file: File, exercises: Exercises) -> bool:
    """Whether it is code that is named after its student, so that its name says nothing."""
    is_nameless = is_code(file.name) and not file.named_by_student and not file.receipt.titles
    return is_nameless and not why_excluded(file, exercises)


def _with_imports_marked(found: list[Pick]) -> list[Pick]:
    """A file is no start if one with the asked name imports it, or if one as vague as it does."""
    compared = found[:_MAX_COMPARED]
    vague = [pick.file for pick in compared if pick.fit in (Fit.ONLY_FILE, Fit.HINTED)]
    named = [pick.file for pick in compared if pick.fit >= Fit.NAMED]
    defining = [pick.file for pick in compared if pick.fit is Fit.DEFINES]
    imported = imported_by(vague, vague) | imported_by(named, vague + defining)
    return [
        pick._replace(fit=Fit.IMPORTED) if pick.file.location in imported else pick
        for pick in found
    ]


def _unplaced(files: list[File], reasons: Reasons, placed: list[Pick]) -> list[Pick]:
    """Files that point at no exercise, from attempts that hold nothing better."""
    covered = {pick.file.receipt.attempt for pick in placed if pick.fit > Fit.MODULE}
    return [
        Pick(file, Fit.ONLY_FILE if is_code(file.name) else Fit.DOCUMENT)
        for file in files
        if file.location not in reasons and file.receipt.attempt not in covered
        if not file.receipt.titles and (is_code(file.name) or is_document(file.name))
    ]


def _without_stubs(found: list[Pick], name: str, exercises: Exercises) -> list[Pick]:
    """The stub may be left as it was beside a copy with the work, or come in a later attempt."""

    def lacks_work(pick: Pick) -> bool:
        data, is_test = pick.file.peek(), pick.fit is Fit.HINTED and is_test_file(pick.file.name)
        # Where the work is in modules, their entry point may be given whole.
        is_stub = exercises.is_stub(name, data) and not exercises.modules[name]
        return is_stub or is_test or is_blank(data)

    idle = list(filter(lacks_work, found[:_MAX_COMPARED]))
    helpers = [pick.file for pick in found if pick.fit is Fit.IMPORTED and pick not in idle]
    stubs = {pick.file.location for pick in idle if not imported_by([pick.file], helpers)}
    begun = [pick for pick in found if pick.file.location not in stubs]
    return begun if any(pick.fit >= Fit.ONLY_FILE for pick in begun) else found


def _best(found: list[Pick], reasons: Reasons) -> list[Pick]:
    """More than one if they are equally likely. Notes in `reasons` which came too early."""
    code = [pick for pick in found if pick.fit is not Fit.DOCUMENT]
    if not code:
        return found[-1:]
    latest = _of_last_attempt(code, reasons)
    # A notebook often comes beside the script that was exported from it.
    scripts = [pick for pick in latest if suffix_of(pick.file.name) != NOTEBOOK]
    latest = scripts if any(pick.fit >= Fit.DEFINES for pick in scripts) else latest
    surest = max(pick.fit for pick in latest)
    distinct: dict[bytes, Pick] = {}
    for pick in (pick for pick in latest if pick.fit is surest):
        distinct.setdefault(pick.file.peek(), pick)
    return list(distinct.values())[: 1 if surest is Fit.MODULE else None]


def _of_last_attempt(found: list[Pick], reasons: Reasons) -> list[Pick]:
    # A module that is handed in again on its own is not the whole of a later attempt.
    entries = [pick for pick in found if pick.fit > Fit.MODULE]
    last = max(pick.file.receipt.attempt for pick in entries or found)
    newest: dict[tuple[str, ...], int] = defaultdict(int)
    for file, *_ in found:
        newest[file.parts] = max(newest[file.parts], file.receipt.number)
    latest = []
    for pick in found:
        receipt = pick.file.receipt
        if receipt.attempt == last and receipt.number == newest[pick.file.parts]:
            latest.append(pick)
        else:
            reasons[pick.file.location] = Reason.EARLIER_ATTEMPT
    return latest
