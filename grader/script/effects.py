"""What a step does with names: which it calls, reads and binds."""

import ast
import warnings
from typing import NamedTuple

from grader.script.steps import IMPORTED_MODULE, Call, Evaluate, Execute, Seed, Step

OPERATORS: dict[str, tuple[str, type[ast.AST]]] = {
    "add": ("+", ast.Add),
    "sub": ("-", ast.Sub),
    "mul": ("*", ast.Mult),
    "truediv": ("/", ast.Div),
    "floordiv": ("//", ast.FloorDiv),
    "mod": ("%", ast.Mod),
    "pow": ("**", ast.Pow),
    "and": ("&", ast.BitAnd),
    "or": ("|", ast.BitOr),
    "xor": ("^", ast.BitXor),
    "matmul": ("@", ast.MatMult),
}
"""By the name in its special method: the sign of each operator, and its node."""
ORDERINGS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_LOOKS = ("str", "repr", "print", "len")


class Callee(NamedTuple):
    name: str
    owner: str | None = None
    """For a method: the source of what stands before the dot."""


class Update(NamedTuple):
    """As in `cup -= 2`."""

    variable: str
    operator: str
    """A key of OPERATORS."""


class Effects(NamedTuple):
    calls: tuple[Callee, ...] = ()
    """The outermost first."""
    reads: frozenset[str] = frozenset()
    binds: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()
    """Those of `binds` that an import or a definition makes."""
    update: Update | None = None
    has_arguments: bool = False
    only_looks: bool = False
    """It shows an object, as `str(cup)` does, and should change nothing."""
    in_order: tuple[str, ...] = ()
    """The names that it reads, from left to right."""

    @property
    def seeds(self) -> bool:
        return any(callee.name == "seed" for callee in self.calls)


def effects_of(step: Step) -> Effects:
    match step:
        case Call(name, arguments):
            return Effects((Callee(name),), frozenset([name]), has_arguments=bool(arguments))
        case Seed():
            return Effects((Callee("seed", "random"),))
        case Evaluate(source, into) if into:
            return _of_source(f"{into} = {source}")
        case Evaluate(source) | Execute(source):
            return _of_source(source)
    return Effects()


def _of_source(source: str) -> Effects:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return Effects()
    calls, reads, binds, imports = [], set[str](), set[str](), set[str]()
    update, has_arguments = None, False
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, context):
                (reads if isinstance(context, ast.Load) else binds).add(name)
            case ast.alias(name, alias):
                imports.add(alias or name.partition(".")[0])
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                imports.add(name)
            case ast.AugAssign(ast.Name(name), sign):
                reads.add(name)
                known = (key for key, (_, kind) in OPERATORS.items() if isinstance(sign, kind))
                update = next((Update(name, key) for key in known), None)
            case ast.Call(function, arguments, keywords):
                has_arguments |= bool(arguments or keywords)
                calls += _callee(function)
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in reads)
    return Effects(
        tuple(calls),
        frozenset(reads),
        frozenset(binds | imports),
        frozenset(imports),
        update,
        has_arguments,
        _only_looks(tree),
        tuple(node.id for node in sorted(names, key=lambda node: (node.lineno, node.col_offset))),
    )


def _callee(function: ast.expr) -> list[Callee]:
    match function:
        case ast.Name(name):
            return [Callee(name)]
        case ast.Attribute(owner, name):
            return [Callee(name, ast.unparse(owner))]
    return []


def _only_looks(tree: ast.Module) -> bool:
    match tree.body:
        case [ast.Expr(ast.Call(ast.Name(name), [ast.Name()], []))]:
            return name in _LOOKS
    return False


def is_of_the_program(callee: Callee) -> bool:
    """Whether it is called as `submission.name(...)`."""
    return callee.owner == IMPORTED_MODULE
