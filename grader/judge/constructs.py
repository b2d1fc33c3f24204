"""Finds names and constructs in a program's text."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.judge.outline import (
    Definition,
    Function,
    Outline,
    names_in,
    nodes_in,
    place_of,
    words_in,
)
from grader.script.observations import Place
from grader.script.steps import module_name

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_KEYWORDS: dict[str, tuple[type[ast.AST], ...]] = {
    "loop": (ast.For, ast.AsyncFor, ast.While, *COMPREHENSIONS),
    "for": (ast.For, ast.AsyncFor, *COMPREHENSIONS),
    "comprehension": COMPREHENSIONS,
    "while": (ast.While,),
    "if": (ast.If, ast.IfExp),
    "match": (ast.Match,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "lambda": (ast.Lambda,),
    "try": (ast.Try, ast.TryStar),
    "with": (ast.With,),
    "global": (ast.Global,),
    "nonlocal": (ast.Nonlocal,),
    "class": (ast.ClassDef,),
    "yield": (ast.Yield, ast.YieldFrom),
    "del": (ast.Delete,),
    "import": (ast.Import, ast.ImportFrom),
}
_BY_NAME = ("getattr", "__import__", "import_module", "find_spec", "resolve_name", "run_module")
# With one of these, a program can reach a name that its text does not show.
_ROADS = {
    *_BY_NAME,
    *("importlib", "builtins", "__builtins__", "modules", "eval", "exec", "vars", "globals"),
    *("__dict__", "pkgutil", "runpy", "pydoc", "attrgetter"),
}


class Use(NamedTuple):
    place: Place
    name: str
    node: ast.AST


def may_hide_names(outline: Outline) -> bool:
    return not _ROADS.isdisjoint(words_in([outline.tree]))


def uses_of(outline: Outline, names: Collection[str], code: list[ast.stmt]) -> list[Use]:
    """Where this part of the program has one of these. The first comes first."""
    own_methods = {name for owner in outline.definitions for name in outline.methods(owner)}
    found: list[tuple[str, ast.AST]] = []
    for file, tree in outline.trees.items():
        imported = _own_imports(tree, outline)
        aliases = {name: real for name, real in _aliases(tree).items() if name not in imported}
        module_names = _bound(tree) | imported
        found += [
            (name, node)
            for statement in code
            if getattr(statement, "file", "") == file
            for node, bound in _scoped(statement, module_names)
            if not _is_own_attribute(node, aliases, outline)
            for name in _names_of(node, bound, aliases, own_methods)
            if name in names
        ]
    if "recursion" in names:
        found += [("recursion", node) for node in _recursive(outline, code)]
    placed = [Use(place, name, node) for name, node in found if (place := place_of(node))]
    return sorted(placed, key=lambda use: (use.place.file, use.place.line, use.name))


def _names_of(
    node: ast.AST, bound: set[str], aliases: dict[str, set[str]], own_methods: set[str]
) -> Iterator[str]:
    """The names by which a rule can speak of this node."""
    is_guard = isinstance(node, ast.If) and "__name__" in names_in([node.test])
    yield from (
        word for word, kinds in _KEYWORDS.items() if isinstance(node, kinds) and not is_guard
    )
    match node:
        case ast.Name(name, ast.Load()):
            # A student's own `sorted = []` or `def sort` is not the thing that is forbidden.
            yield from aliases.get(name, () if name in bound else (name,))
        case ast.Attribute(owner, name, ast.Load()) if name not in own_methods:
            yield name
            if isinstance(owner, ast.Name):
                yield from (f"{module}.{name}" for module in aliases.get(owner.id, ()))
        case ast.Call(ast.Name(road) | ast.Attribute(_, road), arguments) if road in _BY_NAME:
            texts = (
                str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)
            )
            yield from (name for text in texts for name in (text, text.partition(".")[0]))
        case ast.Subscript(ast.Attribute(_, "modules"), ast.Constant(str(module))):
            yield module.partition(".")[0]
        case ast.Import(modules):
            yield from (module.name.partition(".")[0] for module in modules)
        case ast.ImportFrom(str(module)):
            yield module.partition(".")[0]


def _own_imports(tree: ast.Module, outline: Outline) -> set[str]:
    """The names under which a file imports what the program's other files define."""
    own = {module_name(file).rpartition(".")[2] for file in outline.trees if file}
    return {
        alias.asname or alias.name if alias.name != "*" else defined
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node.module or "").rpartition(".")[2] in own
        for alias in node.names
        for defined in outline.definitions
        if alias.name in (defined, "*")
    }


def _is_own_attribute(node: ast.AST, aliases: dict[str, set[str]], outline: Outline) -> bool:
    """As `tools.sort`, where the student has written that."""
    if not isinstance(node, ast.Attribute) or node.attr not in outline.definitions:
        return False
    owner = ast.unparse(node.value)
    own = {module_name(file) for file in outline.trees if file}
    return not own.isdisjoint(aliases.get(owner, {owner}))


def _aliases(tree: ast.Module) -> dict[str, set[str]]:
    """For each imported name, and each top-level `a = b`, the names that it stands for."""
    aliases: dict[str, set[str]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            for alias in node.names:
                real = {alias.name, *((module, f"{module}.{alias.name}") if module else ())}
                aliases[alias.asname or alias.name] = real
    bound = _bound(tree)
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Name(original) | ast.Attribute(_, original)):
                if original not in bound:
                    aliases[name] = {original}
    return aliases


def _bound(scope: ast.AST) -> set[str]:
    """The names that this scope itself defines or assigns."""
    names, pending = set(), list(ast.iter_child_nodes(scope))
    while pending:
        node = pending.pop()
        if isinstance(node, Definition):
            names.add(node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif not isinstance(node, ast.Lambda):
            pending += ast.iter_child_nodes(node)
    return names


def _scoped(root: ast.AST, outer: set[str]) -> Iterator[tuple[ast.AST, set[str]]]:
    """Each node, with the program's own names that are in reach there."""
    pending = [(root, outer)]
    while pending:
        node, bound = pending.pop()
        yield node, bound
        if isinstance(node, Function | ast.Lambda):
            bound = bound | _bound(node)
        pending += ((child, bound) for child in ast.iter_child_nodes(node))


def _recursive(outline: Outline, code: list[ast.stmt]) -> Iterator[Function]:
    """The functions in `code` whose text shows that they call themselves, also through others."""
    calls = _calls(outline)
    for function in (node for node in nodes_in(code) if isinstance(node, Function)):
        reached, further = set[Function](), calls[function]
        while further:
            reached |= further
            further = {callee for caller in further for callee in calls[caller]} - reached
        if function in reached:
            yield function


def _calls(outline: Outline) -> dict[Function, set[Function]]:
    """What each function calls: `f()` is never a method, and `self.f()` is one of its own class."""
    classes = [node for node in ast.walk(outline.tree) if isinstance(node, ast.ClassDef)]
    owners = {node: owner for owner in classes for node in ast.walk(owner)}
    by_name = defaultdict(set)
    for function in outline.functions():
        is_method = function in owners and function in owners[function].body
        by_name[owners[function] if is_method else None, function.name].add(function)
    calls: dict[Function, set[Function]] = defaultdict(set)
    for function in outline.functions():
        for node in ast.walk(function):
            match node:
                case ast.Call(ast.Name(name)):
                    calls[function] |= by_name[None, name]
                # Outside a class, `self` is a parameter like any other.
                case ast.Call(ast.Attribute(ast.Name("self"), name)) if node in owners:
                    calls[function] |= by_name[owners[node], name]
    return calls


def watched_for_recursion(code: list[ast.stmt]) -> list[Function | ast.Lambda]:
    """The functions, methods and named lambdas for which running twice at once means recursion.

    A function that another returns, or a `__call__`, also runs twice when it wraps two others.
    """
    nodes = nodes_in(code)
    functions = [node for node in nodes if isinstance(node, Function) and node.name != "__call__"]
    wrappers = {
        inner
        for outer in functions
        for inner in outer.body
        if isinstance(inner, Function) and inner.name in _returned_by(outer)
    }
    values = (node.value for node in nodes if isinstance(node, ast.Assign))
    return [
        *(function for function in functions if function not in wrappers),
        *(value for value in values if isinstance(value, ast.Lambda)),
    ]


def _returned_by(function: Function) -> set[str]:
    """The names that it gives back or hands on, and does not call."""
    answers = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    parts = [part for answer in answers for part in ast.walk(answer)]
    return names_in(answers) - names_in(part.func for part in parts if isinstance(part, ast.Call))
