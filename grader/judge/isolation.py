"""Opens a runner for a program, and says whether each run of it needs a worker of its own.

Most programs cannot tell that they ran before in the same process, and share one.
"""

import ast
import sys
from enum import IntEnum
from functools import lru_cache

from grader.course.model import Suite
from grader.course.work.submission import Submission
from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.judge.outline import Outline, nodes_in
from grader.script.requests import Disturbance
from grader.script.steps import module_name

# These have no settings, and a worker seeds `random` anew.
_STATELESS = frozenset(
    (
        *("__future__", "abc", "array", "bisect", "cmath", "collections", "copy", "dataclasses"),
        *("enum", "fractions", "functools", "heapq", "itertools", "math", "numbers", "operator"),
        *("random", "re", "statistics", "string", "textwrap", "typing", "unicodedata"),
    )
)
# These keep nothing from one run to the next, or only what a worker puts back.
_FORGETFUL = _STATELESS.union(
    ("argparse", "calendar", "contextlib", "csv", "datetime", "decimal", "doctest", "io", "json"),
    ("os", "pathlib", "pprint", "sys", "time", "turtle", "warnings"),
)
_BACK_DOORS = frozenset(("__builtins__", "__import__"))
_LASTING = _BACK_DOORS.union(
    ("_exit", "DefaultContext", "environ", "excepthook", "modules", "putenv", "register_dialect"),
    ("setfirstweekday", "settrace", "umask"),
)
_STREAMS = ("stdin", "stdout", "stderr", "argv")
# With these, code can run or change something where its text does not show it.
_UNSEEN = ("__del__", "finally", "setattr", "eval", "exec", "globals", "vars", "__dict__", "open")
_MAX_READ = 100_000
"""The tree of a longer file takes more time and memory than it could save."""


class _Leftovers(IntEnum):
    """What a program leaves in its worker for the next time that it is loaded."""

    NONE = 0
    UNLIKELY = 1
    LIKELY = 2


def open_runner(
    suite: Suite, submission: Submission, workers: Workers, disturbance: Disturbance | None = None
) -> Runner:
    """Raises WorkerError."""
    job = suite.job_for(submission.sources, submission.entry)._replace(disturbance=disturbance)
    notebooks = submission.notebooks.items()
    cells = [(name, [cell.start for cell in notebook.cells]) for name, notebook in notebooks]
    others = (name for name in submission.sources if name != job.entry)
    own = frozenset(module_name(name).partition(".")[0] for name in others)
    left = max(_leftovers(source, own) for source in submission.sources.values())
    forgets = max(left, _leftovers(job.given, own)) is _Leftovers.NONE and not cells
    return Runner(workers, job._replace(cells=cells), left is _Leftovers.LIKELY, forgets)


@lru_cache(4)  # A wrong program gets several runners.
def _leftovers(source: str, own_modules: frozenset[str]) -> _Leftovers:
    if len(source) > _MAX_READ:
        return _Leftovers.UNLIKELY
    modules, imported, words, stores = set(), set(), set(), []
    for node in nodes_in([Outline(source).tree]):
        match node:
            case ast.Name(word) | ast.FunctionDef(word):
                words.add(word)
            case ast.Attribute() | ast.Subscript():
                words.add(getattr(node, "attr", ""))
                stores += [] if isinstance(node.ctx, ast.Load) else [node]
            case ast.Import(names) | ast.ImportFrom(_, names):
                paths = [alias.name for alias in names]
                words.update(paths)
                imported |= {alias.asname or alias.name.partition(".")[0] for alias in names}
                paths = [node.module or ""] if isinstance(node, ast.ImportFrom) else paths
                modules |= {path.partition(".")[0] for path in paths if path} - own_modules
            case ast.Try(finalbody=[_, *_]):
                words.add("finally")
    if not modules <= sys.stdlib_module_names:
        # Importing a package for each case takes too long. A failure is tried again on its own.
        return _Leftovers.UNLIKELY
    lasting = words & (_LASTING if modules else _BACK_DOORS)
    if lasting or modules - _FORGETFUL or any(_changes(node, imported) for node in stores):
        return _Leftovers.LIKELY
    is_plain = modules <= _STATELESS and words.isdisjoint(_UNSEEN)
    return _Leftovers.NONE if is_plain else _Leftovers.UNLIKELY


def _changes(node: ast.AST, imported: set[str]) -> bool:
    """Whether this assigns to something inside a module, as `math.pi = 3` does."""
    root: ast.AST = node
    while isinstance(root, ast.Attribute | ast.Subscript):
        root = root.value
    return getattr(root, "id", None) in imported and getattr(node, "attr", None) not in _STREAMS
