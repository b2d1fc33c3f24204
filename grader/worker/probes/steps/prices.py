"""What built-ins cost: one step for each item that they go through, move or make.

Logarithms are left out, so that sorting costs as much as copying. A function of a library goes
through all that it is given and all that it gives, unless it is listed here.
"""

import ast
import operator
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    WrapperDescriptorType,
)
from typing import Any

from grader.worker.probes.steps.meter import Meter
from grader.worker.probes.steps.rewriting import with_prices

_FREE = frozenset(
    """
    abs bool callable chr divmod float id int isinstance issubclass len ord range round slice type
    dir getattr globals hasattr input locals print setattr super vars _getframe namedtuple cast
    enumerate iter memoryview next reversed zip
    add append appendleft clear discard get items keys move_to_end popitem popleft rotate
    setdefault values __getitem__ __len__ __setitem__ getitem setitem put put_nowait
    bisect bisect_left bisect_right searchsorted heappop heappush heappushpop heapreplace
    choice finditer merge
    """.split()
)
"""They take a few steps, or leave the work to whoever goes through what they give."""
_TAKE_A_FUNCTION = frozenset(
    ("dropwhile", "filter", "filterfalse", "map", "partial", "reduce", "starmap", "takewhile")
)
_LEAVE_THE_OWNER = frozenset(
    """
    difference_update endswith extend extendleft startswith subtract symmetric_difference_update
    update
    """.split()
)
"""Methods that go through their arguments alone."""
_BY_THE_SMALLER = ("intersection", "isdisjoint", "issubset", "issuperset")
_SEARCHES = ("count", "find", "index", "rfind", "rindex")
_PRICING, _PRICED_CALL, _COMPILING = 3, 20, 1000
"""As effort."""

_WORD = 1 << 63

_TEXTS = (str, bytes, bytearray)
_ROWS = (list, tuple, deque)
_HOLDERS = (*_TEXTS, *_ROWS, dict, set, frozenset)
_KEYS, _VALUES, _ITEMS = (type(getattr({}, name)()) for name in ("keys", "values", "items"))
_SIZED = (*_HOLDERS, range, _KEYS, _VALUES, _ITEMS)
_UNBOUND = (MethodDescriptorType, WrapperDescriptorType)
_BUILT_IN = (BuiltinFunctionType, MethodWrapperType, *_UNBOUND)
_LIBRARIES = sys.stdlib_module_names | {"numpy"}


def size_of(value: Any) -> int:
    kind = type(value)
    if kind is int:
        return int(value.bit_length() >> 6)
    if isinstance(value, _SIZED):
        return len(value)
    return int(value.size) if _is_array(value) else 0


def _is_array(value: object) -> bool:
    return type(value).__name__ == "ndarray"


class Prices:
    """The hooks of a rewritten program. Each gives back what the program would have had."""

    def __init__(self, meter: Meter) -> None:
        self.tick, self._charge = meter.tick, meter.charge

    def made(self, value: Any) -> Any:
        if type(value) is float or (type(value) is int and -_WORD < value < _WORD):
            self._charge(0, 2)
            return value
        is_view = type(value) is range or (_is_array(value) and value.base is not None)
        self._charge(0 if is_view else size_of(value), _PRICING)
        return value

    def read(self, items: Any) -> Any:
        self._charge(size_of(items))
        return self._counted(items)

    def added(self, more: Any, old: Any, in_place: bool) -> Any:
        grows = type(old) is str or (in_place and not isinstance(old, tuple | frozenset | int))
        self._charge(size_of(more) + (0 if grows else size_of(old)), 2 * _PRICING)
        return self._counted(more)

    def within(self, item: Any, items: Any) -> bool:
        if type(items) in (dict, set):
            self._charge(0)
            return item in items
        if type(items) in _ROWS or (type(items) is str and type(item) is str):
            try:
                self._charge(items.index(item))
            except ValueError:
                self._charge(len(items))
                return False
            return True
        return item in self._counted(iter(items) if isinstance(items, _VALUES) else items)

    def equal(self, left: Any, right: Any, is_equal: bool) -> Any:
        """`==`, or else `!=`. It stops at once at another length, and at the first difference."""
        answer = left == right if is_equal else left != right
        if _is_array(answer):
            self._charge(size_of(answer))
        elif not (isinstance(left, _HOLDERS) and size_of(left) == size_of(right)):
            self._charge(0)
        elif answer is is_equal:
            self._charge(len(left))
        elif type(left) is type(right) and type(left) in (*_TEXTS, *_ROWS):
            pairs = zip(left, right, strict=True)
            alike = takewhile(lambda pair: pair[0] is pair[1] or pair[0] == pair[1], pairs)
            items = sum(1 for _ in alike)
            self._charge(items, 1 + items)
        return answer

    def spliced(self, items: Any) -> Any:
        return _Spliced(items, self._charge) if type(items) in (list, bytearray) else items

    def priced(self, function: Any) -> Any:
        self._charge(0, _PRICING)
        kind = type(function)
        if kind in _BUILT_IN or kind.__module__ == "numpy":
            is_library = True
        elif kind in (FunctionType, MethodType) or isinstance(function, type):
            is_library = str(function.__module__).partition(".")[0] in _LIBRARIES
        else:  # An object that can be called counts for itself.
            return function
        name = getattr(function, "__name__", None) if is_library else None
        is_free = name is None or (name in _FREE and function is not operator.add)
        return function if is_free else partial(self._call, function)

    def _counted(self, items: Any) -> Any:
        """An iterator pays for each item that is taken. A generator has its loop."""
        kind = type(items)
        if hasattr(kind, "__next__") and kind.__module__ in ("builtins", "itertools"):
            return items if kind is GeneratorType else map(self._passed, items)
        return items

    def _passed(self, item: object) -> object:
        self._charge(1, 2)
        return item

    def _call(self, function: Any, /, *given: Any, **options: Any) -> Any:
        name = function.__name__
        if name in ("min", "max") and len(given) > 1:
            self._charge(0, _PRICING)
            return function(*given, **options)
        self._charge(0, _PRICED_CALL)
        if function in (eval, exec, compile):
            self._charge(0, _COMPILING)
            return _run_text(function, *given, **options)
        if "key" in options:
            options["key"] = self.priced(options["key"])
        if name in _TAKE_A_FUNCTION and given:
            given = (self.priced(given[0]), *given[1:])
        module = getattr(function, "__module__", "")
        if name in ("filter", "map", "partial") or module == "itertools":
            return function(*given, **options)
        if function in (any, all) and given:  # They stop at the first item that decides.
            given = (iter(given[0]),)
        call = partial(function, *map(self._counted, given), **options)
        if type(function) in _UNBOUND and given:
            return self._of_method(call, name, given[0], given[1:])
        return self._of_method(call, name, getattr(function, "__self__", None), given)

    def _of_method(self, call: Callable[[], Any], name: str, owner: Any, given: Any) -> Any:
        """A plain function has an owner without a size."""
        size = size_of(owner)
        if name in _SEARCHES and isinstance(owner, (*_TEXTS, *_ROWS)):
            return self._searched(call, name, size, given)
        if name in ("match", "search"):
            found = call()
            text = size_of(given[0 if isinstance(owner, re.Pattern) else 1]) if given else 0
            self._charge(found.end() - found.pos if found else text * (name == "search"))
            return found
        if name == "__contains__":
            return self.within(given[0], owner)
        if name in ("insert", "pop", "remove"):
            self._charge(_moved(name, owner, given))
            return call()
        sizes = sum(map(size_of, given))
        if name in _BY_THE_SMALLER:
            self._charge(min(size, sizes))
        elif name not in ("choices", "sample"):
            self._charge(sizes + size * (name not in _LEAVE_THE_OWNER))
        result = call()
        copies = size_of(given[0]) // 2 if name == "sum" and type(result) in _ROWS else 1
        self._charge(copies * size_of(result))
        return result

    def _searched(self, call: Callable[[], Any], name: str, size: int, given: Any) -> Any:
        span = range(size)[slice(*(*given[1:3], None, None)[:2])]
        items = len(span)
        try:
            found = call()
            if name != "count" and found >= 0:
                items = span.stop - found if name[0] == "r" else found - span.start
            return found
        finally:
            self._charge(items)


def _moved(name: str, owner: object, given: Any) -> int:
    """How many items shift when one comes or goes."""
    if not isinstance(owner, list | deque | bytearray) or not given:
        return 0
    if name == "remove":
        return len(owner)
    after = len(range(len(owner))[given[0] :])
    return min(after, len(owner) - after) if isinstance(owner, deque) else after


def _run_text(function: Any, source: Any, /, *given: Any, **options: Any) -> Any:
    """Code in a text is counted as any other."""
    mode = given[1] if function is compile and len(given) > 1 else function.__name__
    if isinstance(source, str | bytes) and mode in ("eval", "exec"):
        tree = ast.parse(source.strip() if mode == "eval" else source, "<string>", mode)
        source = ast.fix_missing_locations(with_prices(tree))
        source = source if function is compile else compile(source, "<string>", mode)
    if function is not compile and not given:
        caller = sys._getframe(2)
        given = caller.f_globals, caller.f_locals
    return function(source, *given, **options)


class _Spliced:
    """A list of which a part is deleted or replaced, so that the items after it may shift."""

    def __init__(self, items: Any, charge: Callable[[int], None]) -> None:
        self._items, self._charge = items, charge

    def __getitem__(self, part: slice) -> Any:
        return self._items[part]

    def __setitem__(self, part: slice, new: Iterator[Any]) -> None:
        before = len(self._items)
        self._items[part] = new
        span = range(before)[part]
        self._charge(len(span) + abs(len(self._items) - before))
        self._charge(max(before - span.stop, 0) if len(self._items) != before else 0)

    def __delitem__(self, part: int | slice) -> None:
        start = part.start if isinstance(part, slice) else part
        self._charge(len(range(len(self._items))[start:]))
        del self._items[part]
