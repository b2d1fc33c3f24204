"""The variables of a script, and the steps that call and evaluate among them."""

import marshal
import random
import sys
from functools import cache
from itertools import chain, islice
from types import CodeType
from typing import Any

from grader.script import wire
from grader.script.steps import IMPORTED_MODULE, Call
from grader.script.values import Encoder, Unknown, Yielded
from grader.script.values.arrays import revived
from grader.worker.code_objects import has_import, names_in
from grader.worker.program import Program

MAX_YIELDED = 1000
_UNCHANGEABLE = frozenset((int, bool, float, str))
_COMMON = _UNCHANGEABLE | {list, tuple, dict}
_LITERALS = {"Decimal": "decimal", "Fraction": "fractions", "datetime": "datetime"}
_LITERALS |= {"array": "numpy", "DataFrame": "pandas", "Series": "pandas"}


class ScriptScope(dict[str, object]):
    """They stand in front of those of the program."""

    def __init__(self, program: Program, encode: Encoder) -> None:
        super().__init__(random=random, __name__="__script__")
        self.last: object = None
        self.encode = encode
        self._program = program
        self.has_used_program = False

    def __missing__(self, name: str) -> object:
        if name == "_":
            return self.last
        if name == IMPORTED_MODULE:
            return sys.modules[name]
        try:
            found = self._program.look_up(name)
        except KeyError:
            module = __import__(_LITERALS[name])
            return module if name == "datetime" else getattr(module, name)
        self.has_used_program = True
        return found

    def emptied(self) -> "ScriptScope":
        """For the next script. A function that this one has made keeps its own variables."""
        scope = ScriptScope(self._program, self.encode) if len(self) > 2 else self
        scope.last = None
        return scope

    def evaluate(self, code: CodeType, into: str) -> object:
        value = eval(code, self)
        if into:
            self[into] = value
        return value

    def call(self, step: Call, seen: wire.Fields) -> object:
        name, arguments = step
        try:
            function = self._program.look_up(name)
        except KeyError:
            raise NameError(f"name {name!r} is not defined") from None
        before = None
        if not _UNCHANGEABLE.issuperset(map(type, arguments)):
            if not _COMMON.issuperset(map(type, arguments)):
                arguments = list(map(revived, arguments))
            before = self._fingerprint(arguments)
        value = function(*arguments)
        if type(value) not in _COMMON and hasattr(type(value), "__next__"):
            value = self._drained(value)
        if before and self._fingerprint(arguments) != before:
            seen["changed"] = self.encode(arguments)
        return value

    def _drained(self, iterator: Any) -> object:
        items = Yielded(islice(iterator, MAX_YIELDED + (not self.encode.by_repr)))
        if len(items) <= MAX_YIELDED:
            return items
        self.last = chain(items, iterator)
        return Unknown("iterator", f"<iterator of over {MAX_YIELDED} items>")

    def _fingerprint(self, arguments: Any) -> bytes:
        """It tells types apart, and asks no value to compare itself."""
        try:
            return marshal.dumps(arguments, 2)  # Later versions also tell which objects are shared.
        except ValueError:
            return wire.dumps(self.encode(arguments))


@cache
def compiled(mode: str, source: str) -> tuple[CodeType, set[str], bool]:
    """A step's code, the names in it, and whether it imports anything."""
    try:
        code = compile(source, "<script>", mode, dont_inherit=True)
    except SyntaxError:
        code = compile(source, "<script>", "exec", dont_inherit=True)
    names = names_in(code)
    return code, names, has_import(code) or "__import__" in names
