"""Compares the files of each exercise, and gives the pairs for the instructor to look at."""

from collections.abc import Sequence
from operator import methodcaller
from typing import NamedTuple

from grader.batch.grading.results import Results
from grader.batch.grading.suites import Prepared
from grader.batch.intake.exercises import Exercises, code_in
from grader.batch.intake.hand_ins import HandIn
from grader.batch.intake.spool import Spooled
from grader.batch.pool import Pool, packed_task
from grader.batch.similar.features import features_of, source_of_work
from grader.batch.similar.pairs import Lookalikes, Match
from grader.course.decoding import read_bytes
from grader.course.native.references import stub_paths
from grader.report.cohort.model import Pair, PairSide

_SHOWN = 30


class _Author(NamedTuple):
    name: str
    file: Spooled


def similar_pairs(
    exercises: Exercises,
    prepared: Sequence[Prepared],
    hand_ins: Sequence[HandIn],
    results: Results,
    pool: Pool,
) -> list[Pair]:
    """The most alike first. The first of them come with their code."""
    authors: dict[str, list[_Author]] = {exercise.name: [] for exercise in prepared}

    def files_of(exercise: Prepared) -> Lookalikes:
        files = Lookalikes(_stubs(exercises, exercise.name))
        for name, file, traits in results.traits(exercise, hand_ins):
            if traits.features:
                authors[exercise.name].append(_Author(name, file))
                files.add(name, traits.features, traits.wrong_answers)
        return files

    task = packed_task(methodcaller, "matches", _SHOWN)
    every = pool.in_order(lambda files: pool.call(task, files), map(files_of, prepared))
    found = [
        (exercise, match, (own[match.first], own[match.second]))
        for (exercise, own), matches in zip(authors.items(), every, strict=True)
        for match in matches
    ]
    pairs: list[Pair] = []
    for exercise, match, both in sorted(found, key=lambda item: -item[1].similarity):
        sides = tuple(_side(author, match) for author in both if len(pairs) < _SHOWN)
        names = both[0].name, both[1].name
        pairs.append(Pair(exercise, *names, match.similarity, match.same_mistakes, sides))
    return pairs


def _side(author: _Author, match: Match) -> PairSide:
    source = source_of_work(author.file.read())
    features = features_of(source)
    lines = (line for feature in match.rare for line in features.get(feature, ()))
    return PairSide(author.name, source, frozenset(lines))


def _stubs(exercises: Exercises, name: str) -> str:
    paths = stub_paths(exercises.by_name[name], exercises.modules[name])
    return "\n".join(code_in(read_bytes(path)) for path in paths if path.is_file())
