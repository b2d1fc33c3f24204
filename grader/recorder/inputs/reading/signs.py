"""How much it says about the inputs that a piece of the reference is there."""

import ast
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from grader.recorder.inputs.reading.prose import Prose


class Sign(Enum):
    STATED = auto()
    """A branch whose words, exception or answer the statement has."""
    WORK = auto()
    """A branch that computes something."""
    VERDICT = auto()
    """A branch that answers True or False."""
    CONSTANT = auto()
    """A branch that gives a constant of its own, which may be mere caution."""
    UNSTATED = auto()
    """A branch whose words or exception no student can know."""
    PASSING = auto()
    """An `if` that is not taken."""
    CALL = auto()
    """A call or an operation that could be left out."""
    ROUNDS = auto()
    """A loop that could take only one of its items."""
    CONDITION = auto()
    """A part of a condition that could be left out."""
    BORDER = auto()
    """A value at a threshold, or next to it."""
    FAR = auto()
    """A value well past a threshold."""
    NONE = auto()


def sign_of(branch: Sequence[ast.AST], prose: Prose) -> Sign:
    """Of the statements of a branch, or of the one expression that it has."""
    if not branch:
        return Sign.PASSING
    if words := words_in(branch):
        return Sign.STATED if any(map(prose.tells, words)) else Sign.UNSTATED
    constants = [_constant_given(node) for node in branch if not isinstance(node, ast.Break)]
    if not constants or None in constants:
        return Sign.WORK
    if constants[0] in ("True", "False"):
        return Sign.VERDICT
    return Sign.STATED if prose.gives_for_a_case(constants[0] or "") else Sign.CONSTANT


def words_in(branch: Sequence[ast.AST]) -> list[str]:
    """What it prints, gives or raises in words. Branches inside it speak for themselves."""
    found = (text for node in branch for text in _texts_given(node))
    return [text for text in found if sum(map(str.isalpha, text)) > 1]


def is_ladder(node: ast.If) -> bool:
    """Whether an `elif` follows."""
    match node.orelse:
        case [ast.If() as following]:
            return following.col_offset == node.col_offset
    return False


def _texts_given(node: ast.AST | None) -> Iterator[str]:
    parts: Sequence[ast.AST | None] = ()
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.Raise(ast.Call(ast.Name(kind)) | ast.Name(kind)):
            yield kind
        case ast.Return(value) | ast.Expr(value) | ast.Assign(_, value):
            parts = [value]
        case ast.AugAssign(value=value):
            parts = [value]
        case ast.Call(ast.Name("print") | ast.Attribute(_, "append"), arguments):
            parts = arguments
        case ast.JoinedStr(pieces) | ast.Tuple(pieces):
            parts = pieces
        case ast.BinOp(left, ast.Add(), right):
            parts = [left, right]
    for part in parts:
        yield from _texts_given(part)


def _constant_given(node: ast.AST) -> str | None:
    """As a statement would write it. None for what does more than give a constant."""
    match node:
        case ast.Return(None) | ast.Pass() | ast.Continue():
            return "None"
        case ast.Return(ast.expr() as value) | ast.Assign([ast.Name()], value):
            return _constant_given(value)
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            return _constant_given(value)
        case ast.Expr(ast.Call(ast.Name("exit" | "quit") | ast.Attribute(_, "exit"))):
            return "None"
        case ast.Constant(value) | ast.UnaryOp(ast.USub(), ast.Constant(value)):
            is_whole = type(value) is float and value.is_integer()
            return ast.unparse(node).removesuffix(".0" if is_whole else "").strip("'") or '""'
        case ast.List([]) | ast.Tuple([]) | ast.Dict([]):
            return ast.unparse(node)
    return None
