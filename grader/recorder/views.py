"""Works out what counts of an object of each class: as much as the statement has specified."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from grader.judge.outline import Function, Outline, words_in
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.values import Instance, View, parts_of

_CODE = r"(?s)```.*?```|~~~.*?~~~|`[^`\n]+`|\*\*\w+\*\*"


class Classes:
    """Those of a reference and its given code. `public_text` is the statement and the stub."""

    def __init__(self, outlines: Sequence[Outline], public_text: Callable[[], str]) -> None:
        nodes = (node for outline in outlines for node in ast.walk(outline.tree))
        classes = (node for node in nodes if isinstance(node, ast.ClassDef))
        self._classes = {node.name: node for node in classes if not _is_a_tuple(node)}
        self._public_text = public_text

    def views_in_examples(self) -> tuple[View, ...]:
        """An example that gives an object shows its `repr`."""
        shown = {
            name: ("__repr__",) if self._defines(name, "__repr__") else self._fields(name)
            for name in self._classes
        }
        return tuple(self._view(name, attributes) for name, attributes in shown.items())

    def views(self, examples: Iterable[Case]) -> tuple[View, ...]:
        """For drawn cases: what the statement, the stub and these examples show of each class."""
        cases = list(examples) if self._classes else []
        return tuple(self._specified(name, cases) for name in self._classes)

    @cached_property
    def _text(self) -> str:
        return self._public_text()

    def _specified(self, name: str, examples: list[Case]) -> View:
        words = set(re.findall(r"\w+", " ".join(re.findall(_CODE, self._text))))
        if fields := self._fields(name):
            return self._view(name, fields, stated=words.issuperset(fields))
        named = [candidate for candidate in self._attributes(name) if candidate in words]
        texts = [method for method in ("__repr__", "__str__") if self._defines(name, method)]
        stated = [attribute for attribute in named if self._is_named_as_attribute(name, attribute)]
        stated += [
            method for method in texts if method in words or self._is_shown(name, method, examples)
        ]
        if stated:
            return self._view(name, stated)
        return self._view(name, named or texts[:1], stated=False)

    def _view(self, name: str, attributes: Sequence[str], stated: bool = True) -> View:
        asks_class = self._defines(name, "__eq__") or not self._fields(name)
        return View(name, tuple(attributes), stated, defines_equality=asks_class)

    def _is_named_as_attribute(self, owner: str, name: str) -> bool:
        """The `n` of `Cup(n)` may be only a parameter, which a student can store as they like."""
        if re.search(rf"[\w)\]`]\.{name}\b", self._text):
            return True
        signature = rf"\b{owner}\([^()]*\b{name}\b[^()]*\)"
        return f"`{name}`" in self._text and not re.search(signature, self._text)

    def _is_shown(self, name: str, method: str, examples: list[Case]) -> bool:
        """Whether an example shows the text that this method gives."""
        is_only_one = sum(self._defines(other, method) for other in self._classes) == 1
        showing = ("repr",) if method == "__repr__" else ("print", "str")
        for case in examples:
            effects = list(map(effects_of, case.steps))
            is_about_it = is_only_one or any(name in effect.reads for effect in effects)
            outermost = {callee.name for effect in effects for callee in effect.calls[:1]}
            if is_about_it and outermost.intersection(showing):
                return True
            parts = (part for seen in case.shown for part in parts_of(seen.value))
            objects = (part for part in parts if isinstance(part, Instance) and part.kind == name)
            if any(method in instance.attributes for instance in objects):
                return True
        return False

    def _lineage(self, name: str, seen: tuple[str, ...] = ()) -> Iterator[ast.ClassDef]:
        """Its bases in these files, and then the class itself."""
        if name in self._classes and name not in seen:
            for base in self._classes[name].bases:
                yield from self._lineage(ast.unparse(base), (*seen, name))
            yield self._classes[name]

    def _methods(self, name: str) -> list[Function]:
        members = (member for owner in self._lineage(name) for member in owner.body)
        return [member for member in members if isinstance(member, Function)]

    def _defines(self, name: str, method: str) -> bool:
        return any(member.name == method for member in self._methods(name))

    def _fields(self, name: str) -> tuple[str, ...]:
        """Of a dataclass: the public ones that its own `==` compares."""
        found = [
            member.target.id
            for owner in self._lineage(name)
            if "dataclass" in words_in(owner.decorator_list)
            for member in owner.body
            if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name)
            if _is_compared(member)
        ]
        return _public(found)

    def _attributes(self, name: str) -> tuple[str, ...]:
        """The public ones that its methods set, and its properties."""
        found = []
        for method in self._methods(name):
            selves = [argument.arg for argument in method.args.args[:1]]
            for node in ast.walk(method) if selves else ():
                match node:
                    case ast.Attribute(ast.Name(owner), attribute, ast.Store()) if owner in selves:
                        found.append(attribute)
                    case ast.FunctionDef(attribute, decorator_list=[ast.Name("property")]):
                        found.append(attribute)
        return _public(found)


def _is_a_tuple(node: ast.ClassDef) -> bool:
    return not words_in(node.bases).isdisjoint(("tuple", "Tuple", "namedtuple", "NamedTuple"))


def _is_compared(field: ast.AnnAssign) -> bool:
    options = {option.arg: option.value for option in getattr(field.value, "keywords", ())}
    is_no_field = words_in([field.annotation]) & {"ClassVar", "InitVar", "KW_ONLY"}
    return not is_no_field and bool(getattr(options.get("compare"), "value", True))


def _public(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys(names) if not name.startswith("_"))
