"""Compares the files of each exercise, and gives the clusters for the instructor to look at."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import methodcaller
from pathlib import Path
from typing import NamedTuple

from grader.batch.grading.results import Results
from grader.batch.grading.suites import Prepared
from grader.batch.intake.exercises import Exercises, code_in
from grader.batch.intake.hand_ins import HandIn
from grader.batch.intake.spool import Spooled
from grader.batch.pool import Pool, packed_task
from grader.batch.similar.clusters import Lookalikes, Ring
from grader.batch.similar.features import features_of
from grader.course.decoding import read_bytes
from grader.course.native.references import stub_paths
from grader.report.cohort.model import Cluster, Copy, Pair

_CLUSTERS_SHOWN, _COPIES_SHOWN = 30, 4


class _Author(NamedTuple):
    name: str
    file: Spooled


def similar_clusters(
    exercises: Exercises,
    prepared: Sequence[Prepared],
    hand_ins: Sequence[HandIn],
    results: Results,
    pool: Pool,
) -> Callable[[], list[Cluster]]:
    """Sets the pool to work. Call the result for them: the most alike first, with some code."""
    authors: dict[str, list[_Author]] = {exercise.name: [] for exercise in prepared}

    def files_of(exercise: Prepared) -> Lookalikes:
        home, modules = exercises.by_name[exercise.name], exercises.modules[exercise.name]
        files = Lookalikes(_code_at(stub_paths(home, modules)), _code_at([home.reference]))
        for name, file, traits in results.traits(exercise, hand_ins):
            if traits.features:
                authors[exercise.name].append(_Author(name, file))
                files.add(name, traits.features, traits.wrong_answers)
        return files

    task = packed_task(methodcaller, "rings")
    begun = {exercise.name: pool.begin(task, files_of(exercise)) for exercise in prepared}

    @cache
    def clusters() -> list[Cluster]:
        found = [(name, ring) for name, rings in begun.items() for ring in rings.result()]
        found.sort(key=lambda item: -item[1].matches[0].similarity)
        return [
            _cluster(number, exercise, ring, authors[exercise])
            for number, (exercise, ring) in enumerate(found, 1)
        ]

    return clusters


def _cluster(number: int, exercise: str, ring: Ring, authors: Sequence[_Author]) -> Cluster:
    members = [authors[file] for file in ring.members]
    pairs = (Pair(authors[a].name, authors[b].name, alike) for a, b, alike in ring.matches)
    shown = members[:_COPIES_SHOWN] if number <= _CLUSTERS_SHOWN else ()
    copies = tuple(_copy(author, ring) for author in shown)
    names = tuple(author.name for author in members)
    return Cluster(number, exercise, names, tuple(pairs), ring.same_mistakes, copies)


def _copy(author: _Author, ring: Ring) -> Copy:
    source = "\n".join(map(code_in, author.file.read().values()))
    features = features_of(source)
    lines = (line for feature in ring.shared for line in features.get(feature, ()))
    return Copy(author.name, source, frozenset(lines))


def _code_at(paths: Iterable[Path]) -> str:
    return "\n".join(code_in(read_bytes(path)) for path in paths if path.is_file())
