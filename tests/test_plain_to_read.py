"""The conventions of the architecture page that no linter holds."""

import ast
from collections import Counter

from harness import PROJECT

TREES = [ast.parse(path.read_bytes()) for path in (PROJECT / "grader").rglob("*.py")]
NODES = [node for tree in TREES for node in ast.walk(tree)]


def type_names(tree):
    for node in tree.body:
        match node:
            case ast.Assign(_, ast.Call(ast.Name("TypeVar" | "TypeVarTuple"))):
                pass
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                if (bare := name.lstrip("_"))[0].isupper() and not bare.isupper():
                    yield bare


def test_no_two_types_have_one_name():
    counts = Counter(name for tree in TREES for name in type_names(tree))
    # The second is the authors' `grader.Exercise`, which declares the checks of the first.
    assert {name: count for name, count in counts.items() if count > 1} == {"Exercise": 2}


def test_records_are_declared_in_one_way():
    imported = {node.name for node in NODES if isinstance(node, ast.alias)}
    assert imported & {"NamedTuple", "TypedDict", "dataclass", "dataclasses", "namedtuple"} == {
        "NamedTuple"
    }
