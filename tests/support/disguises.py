"""Disguises a program as a student who copies would, without changing what it does."""

import ast
import builtins
import itertools

COMMENTS = ("# go through everything", "# check this", "# TODO clean up", "# the result")
NAMES = "item value thing data temp part rest acc cur elem outcome pos k m w z".split()


def disguised(source, keep, draw):
    """`keep` holds the names that the exercise asks for; `draw` is a `random.Random`."""
    tree = ast.parse(source)
    _rename(tree, keep, draw)
    for node in ast.walk(tree):
        if isinstance(getattr(node, "body", None), list):
            _reorder(node.body, draw)
        if isinstance(node, ast.FunctionDef) and draw.random() < 0.5:
            node.body.insert(0, ast.Expr(ast.Constant("My own solution.")))
    indent, lines = draw.choice(["  ", "\t", "   "]), []
    for line in ast.unparse(tree).split("\n"):
        code = line.lstrip(" ")
        margin = indent * ((len(line) - len(code)) // 4)
        if draw.random() < 0.3:
            lines.append(draw.choice([margin + draw.choice(COMMENTS), ""]))
        if code.startswith("return ") and draw.random() < 0.5:
            code = f"return ({code.removeprefix('return ')})"
        lines.append(margin + code)
    return "\n".join(lines) + "\n"


def _rename(tree, keep, draw):
    fields = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}
    nodes = [node for node in ast.walk(tree) if type(node) in fields]
    bound = {
        getattr(node, fields[type(node)])
        for node in nodes
        if not isinstance(getattr(node, "ctx", None), ast.Load)
    }
    bound -= {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    fresh = (
        f"{name}{number or ''}"
        for number in itertools.count()
        for name in draw.sample(NAMES, len(NAMES))
    )
    taken = {getattr(node, fields[type(node)]) for node in nodes}
    names = dict(
        zip(
            sorted(bound - keep - set(dir(builtins))),
            (one for one in fresh if one not in taken),
            strict=False,
        )
    )
    for node in nodes:
        old = getattr(node, fields[type(node)])
        setattr(node, fields[type(node)], names.get(old, old))


def _reorder(body, draw):
    """Swaps neighbours that do not depend on each other."""
    for _ in range(3):
        for at in range(len(body) - 1):
            if _are_independent(body[at], body[at + 1]) and draw.random() < 0.7:
                body[at : at + 2] = body[at + 1], body[at]


def _are_independent(one, other):
    if isinstance(one, ast.FunctionDef) and isinstance(other, ast.FunctionDef):
        return one.name != other.name
    if not (isinstance(one, ast.Assign) and isinstance(other, ast.Assign)):
        return False
    first, second = (
        {node.id for node in ast.walk(each) if isinstance(node, ast.Name)} for each in (one, other)
    )
    return not first & second
