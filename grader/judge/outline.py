"""What a program defines and uses, read from its text. Nothing is run."""

import ast
import warnings
from collections.abc import Iterable, Iterator

from grader.course.model import MAIN
from grader.course.work.submission import Submission
from grader.script.observations import Place
from grader.script.steps import module_name

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef


def parse(source: str) -> ast.Module:
    """Raises SyntaxError, and nothing else."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError("too complex") from error


def compiles(source: str) -> bool:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(source, "", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError):
            return False
    return True


class Outline:
    """A program that cannot be parsed has an empty outline."""

    def __init__(self, source: str) -> None:
        self._parsed = True
        try:
            self.tree = parse(source)
        except SyntaxError:
            self.tree = ast.Module([], [])
            self._parsed = False
        self.definitions = {
            node.name: node for node in self.tree.body if isinstance(node, Definition)
        }
        self.trees = {"": self.tree}
        """Of each file apart. The entry point has no name."""

    @classmethod
    def of(cls, submission: Submission) -> "Outline":
        """Of all its files. A name that an earlier file has taken goes as `module.name`."""
        outline = cls(submission.source)
        for file, source in submission.sources.items():
            if file != submission.entry:
                outline._add(file, cls(source))
        return outline

    def _add(self, file: str, other: "Outline") -> None:
        for node in ast.walk(other.tree):
            node.file = file  # type: ignore[attr-defined]
        self.trees[file] = other.tree
        self.tree = ast.Module(self.tree.body + other.tree.body, [])
        self._parsed &= other._parsed
        for name, definition in other.definitions.items():
            key = f"{module_name(file)}.{name}" if name in self.definitions else name
            self.definitions[key] = definition

    def name_of(self, path: str) -> str:
        """What `money.euro` is called here: `euro`, unless two files have one."""
        module, _, name = path.rpartition(".")
        is_in_module = module in map(module_name, filter(None, self.trees))
        return name if is_in_module and path not in self.definitions else path

    def names(self) -> list[str]:
        """What the top level defines, in order: functions and classes, then constants."""
        constants = [
            node.id
            for statement in self.tree.body
            if isinstance(statement, ast.Assign | ast.AnnAssign)
            for node in ast.walk(statement)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
        return list(dict.fromkeys((*self.definitions, *constants)))

    def methods(self, name: str) -> dict[str, Function]:
        node = self.definitions.get(name)
        body = node.body if isinstance(node, ast.ClassDef) else []
        return {method.name: method for method in body if isinstance(method, Function)}

    def functions(self) -> Iterator[Function]:
        """Every function and method, nested ones too."""
        return (node for node in nodes_in([self.tree]) if isinstance(node, Function))

    def main_program(self) -> list[ast.stmt]:
        return [
            node
            for node in self.trees[""].body
            if not isinstance(node, Definition | ast.Import | ast.ImportFrom)
        ]

    def code_of(self, target: str) -> list[ast.stmt]:
        """The target, with the definitions that it uses."""
        names = {target, *self.uses(target)}
        own = self.main_program() if target == MAIN else []
        return own + [node for name, node in self.definitions.items() if name in names]

    def uses(self, target: str) -> set[str]:
        """The definitions that the target names, directly or through others."""
        own: list[ast.stmt] = [self.definitions[target]] if target in self.definitions else []
        pending = self.main_program() if target == MAIN else own
        found: set[str] = set()
        while pending:
            new = self._names_in([pending.pop()]).intersection(self.definitions) - found
            found |= new
            pending += [self.definitions[name] for name in new]
        return found

    def named_by(self, target: str) -> set[str]:
        """Every name in the target and in what it uses, defined or not."""
        return self._names_in(self.code_of(target))

    def _names_in(self, code: list[ast.stmt]) -> set[str]:
        """Also those that are reached through another file, by whatever name it is imported."""
        names = names_in(code)
        if len(self.trees) == 1:
            return names
        aliases = [node for node in nodes_in([self.tree]) if isinstance(node, ast.alias)]
        names.update(alias.name for alias in aliases if alias.asname in names)
        imported = {alias.asname or alias.name.partition(".")[0] for alias in aliases}
        for node in nodes_in(code):
            if isinstance(node, ast.Attribute) and names_in([node.value]) & imported:
                names.add(node.attr)
        return names | {key for key in self.definitions if key.rpartition(".")[2] in names}

    def is_blank(self, target: str) -> bool:
        """Whether the target is there, with nothing in it yet."""
        node = self.definitions.get(target)
        bases = names_in(node.bases) if isinstance(node, ast.ClassDef) else ()
        is_exception = any(name.endswith(("Error", "Exception")) for name in bases)
        if node is None or is_exception:  # An exception needs no body.
            return False
        # The work may stand above a stub that was left in.
        return all(
            is_blank(statement)
            for statement in self.tree.body
            if getattr(statement, "name", "") == node.name
        )

    def is_all_blank(self) -> bool:
        return self._parsed and all(map(is_blank, self.tree.body))

    def procedures(self) -> set[str]:
        """Names of the functions and methods that never give a value back."""
        giving = {node.name for node in self.functions() if gives_value(node)}
        return {node.name for node in self.functions()} - giving

    def imported_from(self, *packages: str) -> set[str]:
        """The names that its imports from these packages bind."""
        return {
            alias.asname or alias.name.partition(".")[0]
            for node in ast.walk(self.tree)
            if isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names
            if (getattr(node, "module", None) or alias.name).partition(".")[0] in packages
        }

    def imports(self, module: str) -> bool:
        return any(
            module in (getattr(node, "module", None), *(alias.name for alias in node.names))
            for node in ast.walk(self.tree)
            if isinstance(node, ast.Import | ast.ImportFrom)
        )


def children_of(node: ast.AST) -> list[ast.AST]:
    """As `ast.iter_child_nodes`, without the marks that say whether a name is read or set."""
    children: list[ast.AST] = []
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            children += [child for child in value if isinstance(child, ast.AST)]
        elif field != "ctx" and isinstance(value, ast.AST):
            children.append(value)
    return children


def nodes_in(roots: Iterable[ast.AST]) -> list[ast.AST]:
    """In the order of `ast.walk`, which takes three times as long."""
    nodes = list(roots)
    for node in nodes:
        nodes += children_of(node)
    return nodes


def place_of(node: ast.AST | None) -> Place | None:
    line = getattr(node, "lineno", None)
    return Place(line, getattr(node, "file", "")) if line else None


def first_line(function: Function | ast.Lambda) -> int:
    """Python counts a decorator as a function's first line."""
    return min(node.lineno for node in (function, *getattr(function, "decorator_list", ())))


def names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.id for node in nodes_in(nodes) if isinstance(node, ast.Name)}


def words_in(nodes: Iterable[ast.AST]) -> set[str]:
    """Their names and attributes, and the parts of what they import."""
    fields = ("id", "attr", "name", "module")
    found = (getattr(node, field, None) for node in nodes_in(nodes) for field in fields)
    return {word for path in found if isinstance(path, str) for word in path.split(".")}


def gives_value(function: Function) -> bool:
    return any(
        isinstance(node, ast.Yield | ast.YieldFrom) or (isinstance(node, ast.Return) and node.value)
        for node in ast.walk(function)
    )


def is_blank(node: ast.stmt) -> bool:
    if isinstance(node, Definition):
        return all(map(is_blank, node.body))
    if isinstance(node, ast.If):
        return "__name__" in names_in([node.test]) and all(map(is_blank, node.body + node.orelse))
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in names_in([node])
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    if isinstance(node, ast.Return):
        return node.value is None
    return isinstance(node, ast.Pass | ast.Import | ast.ImportFrom)
