"""Picks, from one student's files, the one that counts for each exercise."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from grader.batch.intake.companions import companions, imported_among
from grader.batch.intake.exercises import Exercises, code_in
from grader.batch.intake.filenames import is_code, is_document, suffix_of
from grader.batch.intake.files import File, Reason
from grader.batch.intake.fit import Fit, guess, why_excluded
from grader.course.model import Exercise
from grader.course.work.submission import NOTEBOOK, as_python
from grader.judge.outline import Outline

_MAX_STUB_BYTES = 20_000
_MAX_COMPARED = 100

_Reasons = dict[int, Reason]
"""By a file's position: why it is not graded, unless it is chosen after all."""


@dataclass(frozen=True, slots=True)
class _Candidate:
    position: int
    file: File
    fit: Fit
    shared: bool = False
    """Whether it fits another exercise just as well."""


@dataclass(frozen=True, slots=True)
class Program:
    """The files that count for one exercise."""

    entry: File
    companions: dict[str, File] = field(default_factory=dict)
    """Its other files, by their path from the entry point."""
    attempts: int = 1
    """How many there were for this exercise."""
    is_renamed: bool = False
    """Whether the entry point has another name than was asked."""

    @property
    def files(self) -> list[File]:
        return [self.entry, *self.companions.values()]


@dataclass(frozen=True)
class Choice:
    programs: dict[str, Program] = field(default_factory=dict)
    """By exercise."""
    undecided: dict[str, list[File]] = field(default_factory=dict)
    """By exercise: files that are equally likely, or one that fits another exercise as well."""
    skipped: list[tuple[File, Reason]] = field(default_factory=list)

    def has(self, exercise: str) -> bool:
        return exercise in self.programs or exercise in self.undecided

    def files_for(self, exercise: str) -> list[File]:
        return self.programs[exercise].files if exercise in self.programs else []


def choose(files: list[File], exercises: Exercises, wanted: Collection[str]) -> Choice:
    """Where one exercise is wanted, a student's only Python file is taken for it."""
    if len(files) == len(wanted) == 1 and _is_loose(files[0], exercises):
        return Choice(dict.fromkeys(wanted, Program(files[0])))
    reasons: _Reasons = {}
    programs, undecided, chosen = {}, {}, set()
    for name, found in _candidates(files, exercises, wanted, reasons).items():
        best = _best(_with_imports_marked(found), reasons) if found else []
        if len(best) == 1 and not best[0].shared:
            programs[name] = Program(
                best[0].file,
                companions(best[0].file, files, exercises, name),
                attempts=len({one.file.attempt for one in found}),
                is_renamed=_is_renamed(best[0], exercises.by_name[name]),
            )
            chosen.add(best[0].position)
        elif best:
            undecided[name] = [one.file for one in best]
            reasons.update(dict.fromkeys((one.position for one in best), Reason.AMBIGUOUS))
    return Choice(programs, undecided, _skipped(files, chosen, programs.values(), reasons))


def is_blank(file: File) -> bool:
    """Whether it holds no work yet. What cannot be parsed may well hold some."""
    if file.size > _MAX_STUB_BYTES:
        return False
    source = code_in(file.peek())
    outline = Outline(source)
    return outline.is_all_blank() and bool(outline.tree.body or not source.strip())


def _candidates(
    files: list[File], exercises: Exercises, wanted: Collection[str], reasons: _Reasons
) -> dict[str, list[_Candidate]]:
    """For each wanted exercise. Notes in `reasons` what is excluded, or points at some exercise."""
    candidates: dict[str, list[_Candidate]] = defaultdict(list)
    for position, file in enumerate(files):
        if reason := why_excluded(file, exercises):
            reasons[position] = reason
            continue
        fit, groups = guess(file, exercises, wanted)
        if groups:
            reasons[position] = Reason.OTHER_EXERCISE
        for group in groups:
            names = group.intersection(wanted)
            for name in names:
                candidates[name].append(_Candidate(position, file, fit, shared=len(names) > 1))
    if len(wanted) == 1:
        (name,) = wanted
        candidates[name] += _unplaced(files, reasons, candidates[name])
    return candidates


def _skipped(
    files: list[File], chosen: set[int], programs: Collection[Program], reasons: _Reasons
) -> list[tuple[File, Reason]]:
    imported = {file.location for one in programs for file in one.companions.values()}
    skipped = []
    for position, file in enumerate(files):
        unknown = Reason.NO_EXERCISE if is_code(file.name) else Reason.NOT_PYTHON
        reason = reasons.get(position, unknown)
        is_companion = file.location in imported and reason is not Reason.COURSE_FILE
        is_empty_folder = not (file.name or file.refusal)
        if not (position in chosen or is_companion or is_empty_folder):
            skipped.append((file, reason))
    return skipped


def _is_renamed(chosen: _Candidate, exercise: Exercise) -> bool:
    if not chosen.file.named_by_student or chosen.fit <= Fit.MODULE:
        return False
    by_title = bool(exercise.titles) and chosen.fit >= Fit.NAMED
    return as_python(chosen.file.name) != exercise.filename and not by_title


def _is_loose(file: File, exercises: Exercises) -> bool:
    """Whether it is code that is named after its student, so that its name says nothing."""
    is_nameless = is_code(file.name) and not file.named_by_student and not file.titles
    return is_nameless and not why_excluded(file, exercises)


def _with_imports_marked(found: list[_Candidate]) -> list[_Candidate]:
    """Of files that only their folder or chance points at, one that is imported is no start."""
    vague = [one for one in found if one.fit in (Fit.ONLY_FILE, Fit.HINTED)]
    imported = imported_among([one.file for one in vague][:_MAX_COMPARED])
    return [
        replace(one, fit=Fit.IMPORTED) if one.file.location in imported else one for one in found
    ]


def _unplaced(files: list[File], reasons: _Reasons, placed: list[_Candidate]) -> list[_Candidate]:
    """Files that point at no exercise, from attempts that hold nothing better."""
    covered = {one.file.attempt for one in placed if one.fit > Fit.MODULE}
    return [
        _Candidate(position, file, Fit.ONLY_FILE if is_code(file.name) else Fit.DOCUMENT)
        for position, file in enumerate(files)
        if position not in reasons and file.attempt not in covered and not file.titles
        if is_code(file.name) or is_document(file.name)
    ]


def _best(found: list[_Candidate], reasons: _Reasons) -> list[_Candidate]:
    """More than one if they are equally likely. Notes in `reasons` why the others lose."""
    reasons.update(dict.fromkeys((one.position for one in found), Reason.BETTER_MATCH))
    code = [one for one in found if one.fit is not Fit.DOCUMENT]
    if len(found) == 1 or not code:
        return found[-1:]
    latest = _scripts_or_notebooks(_of_last_attempt(code, reasons))
    surest = max(one.fit for one in latest)
    best = [one for one in latest if one.fit is surest]
    if surest is Fit.MODULE:
        return best[:1]
    # The stub may be left as it was, beside a copy that holds the work.
    if len(latest) > 1 and any(is_blank(one.file) for one in best):
        begun = [one for one in latest if one.fit >= Fit.DEFINES and not is_blank(one.file)]
        best = [one for one in begun if one.fit is surest] or (begun if len(begun) == 1 else best)
    return _without_copies(best) if len(best) > 1 else best


def _of_last_attempt(found: list[_Candidate], reasons: _Reasons) -> list[_Candidate]:
    # A module that is handed in again on its own is not the whole of a later attempt.
    entries = [one for one in found if one.fit > Fit.MODULE]
    last = max(one.file.attempt for one in entries or found)
    newest: dict[tuple[str, ...], int] = defaultdict(int)
    for one in found:
        newest[one.file.parts] = max(newest[one.file.parts], one.file.number)
    latest = []
    for one in found:
        if one.file.attempt == last and one.file.number == newest[one.file.parts]:
            latest.append(one)
        else:
            reasons[one.position] = Reason.EARLIER_ATTEMPT
    return latest


def _without_copies(found: list[_Candidate]) -> list[_Candidate]:
    distinct: dict[bytes, _Candidate] = {}
    for one in found:
        distinct.setdefault(hashlib.sha256(one.file.peek()).digest(), one)
    return list(distinct.values())


def _scripts_or_notebooks(found: list[_Candidate]) -> list[_Candidate]:
    """A notebook often comes beside the script that was exported from it, or beside the stub."""
    notebooks = [one for one in found if suffix_of(one.file.name) == NOTEBOOK]
    if len(notebooks) in (0, len(found)):
        return found
    others = (one for one in found if one not in notebooks)
    scripts = [one for one in others if not Outline(code_in(one.file.peek())).is_all_blank()]
    return scripts if any(one.fit >= Fit.DEFINES for one in scripts) else scripts + notebooks
