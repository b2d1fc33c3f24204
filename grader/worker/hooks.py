"""Hooks: the functions that a rewritten program calls. It finds them by a name with a prefix."""

import ast

PREFIX = "_grader_"


def hook_call(name: str, at: ast.AST, *arguments: ast.expr) -> ast.Call:
    """On the first line of what it stands for, which may have many."""
    call = ast.Call(ast.Name(PREFIX + name, ast.Load()), [*arguments], [])
    for node in (call, call.func):
        ast.copy_location(node, at)
        node.end_lineno, node.end_col_offset = node.lineno, node.col_offset
    return call


def callee_name(node: ast.Call) -> str:
    """Of the function or the method."""
    return str(getattr(node.func, "id", None) or getattr(node.func, "attr", ""))
