"""Puts calls of hooks into a program, wherever it can take more than a few steps."""

import ast
from typing import Any

from grader.worker.hooks import hook_call

HOOKS = ("tick", "priced", "made", "read", "added", "within", "equal", "spliced")
"""Each is a method of `Prices`."""

_SHRINKING = (ast.Add, ast.Sub, ast.FloorDiv, ast.Mod, ast.RShift)


def with_ticks(tree: ast.Module) -> Any:
    """Only each round of a loop and each call is a step."""
    return _Ticks().visit(tree)


def with_prices(tree: ast.Module) -> Any:
    return _Pricing().visit(tree)


class _Ticks(ast.NodeTransformer):
    def visit_For(self, node: Any) -> Any:
        self.generic_visit(node)
        has_docstring = isinstance(getattr(node.body[0], "value", None), ast.Constant)
        is_after = has_docstring and isinstance(node.body[0], ast.Expr)
        node.body.insert(is_after, ast.copy_location(ast.Expr(hook_call("tick", node)), node))
        return node

    visit_While = visit_AsyncFor = visit_FunctionDef = visit_AsyncFunctionDef = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, hook_call("tick", node.iter))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.generic_visit(node)
        node.body = ast.copy_location(
            ast.BoolOp(ast.And(), [hook_call("tick", node), node.body]), node
        )
        return node


class _Pricing(_Ticks):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        node.func = hook_call("priced", node, node.func)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        by_number = type(getattr(node.right, "value", None)) in (int, float)
        if isinstance(node.op, ast.Div) or (by_number and isinstance(node.op, _SHRINKING)):
            return node
        return hook_call("made", node, node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        self.generic_visit(node)
        return hook_call("made", node, node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        is_slice = isinstance(node.slice, ast.Slice)
        if isinstance(node.ctx, ast.Load):
            return hook_call("made", node, node) if is_slice else node
        if is_slice or isinstance(node.ctx, ast.Del):
            node.value = hook_call("spliced", node, node.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Compare(item, [ast.In() | ast.NotIn() as sign], [items]):
                found = hook_call("within", node, item, items)
                return found if isinstance(sign, ast.In) else ast.UnaryOp(ast.Not(), found)
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [right]):
                if ast.Constant not in (type(left), type(right)):
                    is_equal = ast.Constant(isinstance(sign, ast.Eq))
                    return hook_call("equal", node, left, right, is_equal)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), ast.Add()) as total):
                if name == same:  # Python adds to a text in its place here too.
                    added = self.visit(total.right), ast.Name(name, ast.Load()), ast.Constant(False)
                    total.right = hook_call("added", node, *added)
                    return node
        self.generic_visit(node)
        parts = (part for target in node.targets for part in getattr(target, "elts", ()))
        if any(isinstance(part, ast.Starred) for part in parts):
            node.value = hook_call("read", node, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.value, ast.Constant) and isinstance(node.op, _SHRINKING):
            return node
        name = getattr(node.target, "id", None)
        old = ast.Name(name, ast.Load()) if name else ast.Constant(None)
        node.value = hook_call("added", node, node.value, old, ast.Constant(True))
        return node

    def visit_Starred(self, node: ast.Starred) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = hook_call("read", node, node.value)
        return node

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        self.generic_visit(node)
        return hook_call("made", node, node) if None in node.keys else node

    def visit_Match(self, node: ast.Match) -> ast.AST:
        self.generic_visit(node)
        parts = (part for case in node.cases for part in ast.walk(case.pattern))
        if any(isinstance(part, ast.MatchStar) and part.name for part in parts):
            node.subject = hook_call("made", node, node.subject)
        return node

    def visit_MatchValue(self, node: ast.MatchValue | ast.arg) -> ast.AST:
        return node

    visit_arg = visit_MatchValue
