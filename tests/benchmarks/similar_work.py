"""Plants disguised copies among real files, and counts those in the first 30 clusters.

    python tests/benchmarks/similar_work.py DATA [--only planted|went_round|scale]

DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory. Where copydetect is installed,
it gets the same classes.
"""

import argparse
import ast
import csv
import importlib.util
import itertools
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "support"))

from disguises import disguised

from grader.batch.similar.clusters import Lookalikes
from grader.batch.similar.features import features_of

COURSE = Path(__file__).parent / "nus"
REAL, PLANTED, FIRST, ROUNDS = 200, 10, 30, 10


def sources(data, number):
    code = data / f"question_{number}" / "code"
    return [
        path.read_text() for path in sorted([*code.glob("correct/*.py"), *code.glob("wrong/*.py")])
    ]


def stub_of(number):
    (folder,) = (COURSE / "exercises").glob(f"{number}_*")
    return folder / f"{folder.name[2:]}.py"


def planted_class(pool, number, fair):
    """A fair class has no file twice, and the copies are of files that nobody else wrote too."""
    draw = random.Random(number + 100)
    if fair:
        pool = list({ast.dump(ast.parse(source)): source for source in pool}.values())
    real = draw.sample(pool, REAL)
    shapes = [frozenset(features_of(source)) for source in real]
    counts = Counter(shapes)
    originals = draw.sample([n for n in range(REAL) if not fair or counts[shapes[n]] == 1], PLANTED)
    keep = {node.name for node in ast.parse(stub_of(number).read_text()).body}
    files = {f"s{n:03}": source for n, source in enumerate(real)}
    files |= {f"s{n:03}copy": disguised(real[n], keep, draw) for n in originals}
    return files, {frozenset((f"s{n:03}", f"s{n:03}copy")) for n in originals}


def ours(folder, number):
    out = folder.with_name("out")
    options = ["--course", COURSE, "--exercise", str(number), "--out", out, "--unconfined"]
    subprocess.run(
        [sys.executable, "-m", "grader", "grade", folder, *options],
        stdout=subprocess.DEVNULL,
        check=True,
    )
    with open(out / "similar.csv", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if int(row["cluster"]) <= FIRST]
    return [frozenset((row["student"], row["other"])) for row in rows]


def copydetect(folder, number, common=()):
    """With its default settings, the stub as boilerplate, and the lower of its two shares."""
    from copydetect import CodeFingerprint, compare_files

    given = [*CodeFingerprint(str(stub_of(number)), 25, 1).hashes, *common]
    prints = {
        path.stem: CodeFingerprint(str(path), 25, 1, given) for path in sorted(folder.iterdir())
    }
    scores = {
        frozenset(pair): min(compare_files(*map(prints.get, pair))[1])
        for pair in itertools.combinations(prints, 2)
    }
    return sorted(scores, key=scores.get, reverse=True)[:FIRST]


def copydetect_helped(folder, number):
    """As ours does, it leaves out what over a tenth of the class writes."""
    from copydetect import CodeFingerprint

    counts = Counter(
        one for path in folder.iterdir() for one in CodeFingerprint(str(path), 25, 1).hashes
    )
    return copydetect(folder, number, [one for one in counts if counts[one] > REAL / 10])


def planted(data):
    others = [copydetect, copydetect_helped] if importlib.util.find_spec("copydetect") else []
    finders = [ours, *others]
    for fair, number in itertools.product((True, False), range(1, 6)):
        files, copies = planted_class(sources(data, number), number, fair)
        with tempfile.TemporaryDirectory() as scratch:
            (folder := Path(scratch, "class")).mkdir()
            for name, source in files.items():
                (folder / f"{name}.py").write_text(source)
            found = {find.__name__: len(copies & set(find(folder, number))) for find in finders}
        print("fair" if fair else "as it comes", f"exercise {number}:", found, flush=True)


def clusters_in(files, number):
    (reference,) = (COURSE / "solutions").glob(f"{number}_*/*.py")
    comparison = Lookalikes(stub_of(number).read_text(), reference.read_text())
    for author, source in enumerate(files):
        comparison.add(author, features_of(source))
    return [set(ring.members) for ring in comparison.rings()]


def went_round(data):
    """A fifth of a class has one real file of ten lines or more, each with a line of their own."""
    for number, size in itertools.product(range(1, 6), (30, 200)):
        pool, draw, found, drawn_in, listed = sources(data, number), random.Random(number), 0, 0, 0
        keep = {node.name for node in ast.parse(stub_of(number).read_text()).body}
        lengths = {own: ast.unparse(ast.parse(own)).count("\n") + 1 for own in pool}
        for _ in range(ROUNDS):
            original, count = draw.choice([own for own in pool if lengths[own] >= 10]), size // 5
            copies = [disguised(f"{original}\nprint({n})", keep, draw) for n in range(count)]
            real = draw.sample(pool, size - count)
            best = max(
                clusters_in(copies + real, number),
                key=lambda own, count=count: sum(file < count for file in own),
                default=set(),
            )
            if best >= set(range(count)):
                found, drawn_in = found + 1, drawn_in + len(best) - count
            listed += sum(map(len, clusters_in(real, number)))
        print(
            f"exercise {number}, {size} files: {found} of {ROUNDS} found whole,",
            f"with {drawn_in} others; without the copies, {listed / ROUNDS} files are listed",
            flush=True,
        )


def scale(data):
    """All five exercises as if they were one: only the comparing is timed."""
    pool = [source for number in range(1, 6) for source in sources(data, number)]
    random.Random(0).shuffle(pool)
    for count in (500, 1000, 2000, 4000):
        start, comparison = time.process_time(), Lookalikes("")
        for author, source in enumerate(pool[:count]):
            comparison.add(author, features_of(source))
        comparison.rings()
        print(f"{count} files: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["planted", "went_round", "scale"])
    options = parser.parse_args()
    for measure in (planted, went_round, scale):
        if options.only in (None, measure.__name__):
            measure(options.data)
