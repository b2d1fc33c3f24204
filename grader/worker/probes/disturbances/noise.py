"""Moves the floats that a reference computes by a few units in the last place."""

import ast
import contextlib
import copy
import math
import operator
import sys
from collections.abc import Callable
from typing import Any

from grader.worker.hooks import callee_name
from grader.worker.probes.disturbances.base import Disturber

_EXACT_PARTS = 1024


class Noise(Disturber):
    """Each float result is some units in the last place too high, or in odd variants too low.

    What every way of writing it gives exactly is spared: a whole result such as `20 / 2` always,
    and one such as `5 / 10` where it is compared. So a threshold itself is still tried, while a
    rounding tie, which programs may round either way, is not.
    """

    family, variants = "noise", 6
    _MAX_REMEMBERED = 100_000
    _OPERATIONS = {  # noqa: RUF012
        ast.Add: "add",
        ast.Sub: "sub",
        ast.Mult: "mul",
        ast.Div: "truediv",
        ast.Pow: "pow",
        ast.Mod: "mod",
        ast.FloorDiv: "floordiv",
    }
    _EXACT = ("ceil", "copysign", "fabs", "floor", "modf", "trunc")
    _SUMS = ("sum", "fsum")
    _EXACT_WHEN_WHOLE = ("sqrt", "hypot", "dist", "pow", "mean", "fmean", "median", "prod")
    _COMPUTING = frozenset(
        (*dir(math), *_SUMS, *_EXACT_WHEN_WHOLE, "average", "cumsum", "dot", "norm", "std", "var")
    ).union(("stdev", "pstdev", "variance", "pvariance", "uniform")) - set(_EXACT)

    def __init__(self, variant: int = 0) -> None:
        super().__init__(variant)
        self._undisturbed: dict[float, float] = {}
        """For a number that was moved, the one that a comparison may see in its place."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        match node:
            case ast.BinOp(ast.BinOp(first, ast.Mult(), second), ast.Div(), divisor):
                return self._operation(node, "ratio", *map(self.visit, (first, second, divisor)))
        self.generic_visit(node)
        name = self._OPERATIONS.get(type(node.op))
        return self._operation(node, name, node.left, node.right) if name else node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        node.left, *node.comparators = (
            side if isinstance(side, ast.Constant) else self._operation(side, "compared", side)
            for side in (node.left, *node.comparators)
        )
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        name = self._OPERATIONS.get(type(node.op))
        can_repeat = not any(isinstance(part, ast.Call) for part in ast.walk(node.target))
        self.generic_visit(node)
        if name is None or not can_repeat:
            return node
        current = copy.copy(node.target)
        current.ctx = ast.Load()
        result = self._operation(node, "i" + name, current, node.value)
        return ast.copy_location(ast.Assign([node.target], result), node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if (name := callee_name(node)) in self._COMPUTING:
            node.func = self._operation(node, name, node.func)
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node

    def _operation(self, at: ast.AST, name: str, *operands: ast.expr) -> ast.expr:
        return self._hooked(at, ast.Constant(self.sites), ast.Constant(name), *operands)

    def hook(self, *arguments: Any) -> Any:
        site, name, *operands = arguments
        if len(operands) == 2:
            return self._result(site, name, *operands)
        if name == "ratio":
            return self._ratio(site, *operands)
        return self._compared(*operands) if name == "compared" else self._function(*arguments)

    def undisturbed(self, *arguments: Any) -> Any:
        _, name, first, *others = arguments
        if name == "ratio":
            return first * others[0] / others[1]
        return getattr(operator, name)(first, *others) if others else first

    def _ratio(self, site: int, first: Any, second: Any, divisor: Any) -> Any:
        """`100 * 3 / 5` is exact, and `3 / 5 * 100` need not be."""
        product, numbers = self._result(site, "mul", first, second), (first, second, divisor)
        is_plain = all(isinstance(number, int | float) for number in numbers) and divisor
        in_any_order = is_plain and _is_exact(min(first, second, key=abs) / divisor)
        return self._result(~site, "truediv", product, divisor, bool(in_any_order))

    def _result(self, site: int, name: str, left: Any, right: Any, may_spare: bool = True) -> Any:
        result = getattr(operator, name)(left, right)
        if not isinstance(result, float):
            return result if type(result) in (int, str) else self._scaled(result, site)
        name = name.removeprefix("i")
        if name == "floordiv" or (name == "mod" and left != 0):
            # These jump where the quotient is whole, so it is the dividend that is moved.
            moved = left if self._spares(left, right) else self._moved(left, left, site)
            return getattr(operator, name)(moved, right)
        is_sum = name in ("add", "sub")
        neutral = (0,) if is_sum else (1, -1)
        is_trivial = right in neutral or (name in ("add", "mul") and left in neutral)
        if (is_trivial or (name == "sub" and left == right)) and self._spares():
            return result
        operands = (left,) if name == "pow" and right == 0.5 else (left, right)
        if may_spare and result.is_integer() and self._spares(result, *operands):
            return result
        moved = self._moved(result, max(abs(left), abs(right)) if is_sum else result, site)
        if self._may_be_compared(result):
            plain = [self._plain(left), self._plain(right)]
            with contextlib.suppress(ArithmeticError):
                self._remember(moved, getattr(operator, name)(*plain), plain, may_spare)
        return moved

    def _may_be_compared(self, result: float) -> bool:
        """Whether it lies so near to an exact number that it may be one, but for the noise."""
        return abs((result * _EXACT_PARTS + 0.5) % 1 - 0.5) < 0.01

    def _function(self, site: int, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def disturbed(*arguments: Any, **options: Any) -> Any:
            terms: list[Any] = list(arguments)
            if name in self._SUMS and arguments and hasattr(arguments[0], "__next__"):
                arguments = (list(arguments[0]), *arguments[1:])
            if arguments and isinstance(arguments[0], list | tuple | set):
                terms = list(arguments[0])
            result = function(*arguments, **options)
            if not isinstance(result, float):
                return self._scaled(result, site)
            may_spare = name in self._SUMS + self._EXACT_WHEN_WHOLE
            sizes = [abs(term) for term in terms if isinstance(term, float) and name in self._SUMS]
            is_trivial = len(sizes) == 1 == len(terms)
            if (may_spare and self._spares(result, *terms)) or (is_trivial and self._spares()):
                return result
            moved = self._moved(result, sum(sizes) or result, site)
            self._remember(moved, result, terms, may_spare)
            return moved

        return disturbed

    def _spares(self, *numbers: Any) -> bool:
        whole = (isinstance(number, int | float) and number % 1 == 0 for number in numbers)
        return all(whole) and all(abs(number) < 1 << 53 for number in numbers[:1])

    def _remember(self, moved: float, plain: Any, operands: list[Any], may_spare: bool) -> None:
        if len(self._undisturbed) > self._MAX_REMEMBERED:
            self._undisturbed.clear()
        if may_spare and all(map(_is_exact, (plain, *operands))):
            self._undisturbed[moved] = plain

    def _plain(self, value: Any) -> Any:
        return self._undisturbed.get(value, value) if type(value) is float else value

    def _compared(self, value: Any) -> Any:
        return self._plain(value)

    def _moved(self, number: Any, scale: Any, site: int) -> Any:
        if not math.isfinite(scale):
            return number
        self.moves += 1
        return number + abs(scale) * self._share(site, hash(scale))

    def _scaled(self, result: Any, site: int) -> Any:
        """An array of floats. Anything else stays as it is."""
        is_array = getattr(getattr(result, "dtype", None), "name", "") == "float64"
        if not is_array:
            return result
        return result + result * (result % 1 != 0 if self._spares() else 1) * self._share(site, 0)

    def _share(self, site: int, salt: int) -> float:
        """Differs from place to place, so that errors seldom cancel; and is the same each time."""
        units = 8 + hash((site, salt, self.variant // 2)) % 1021 / 16
        return (-units if self.variant % 2 else units) * sys.float_info.epsilon


class NoiseInExamples(Noise):
    """A comparison sees each number as it is, if that is a round one, as `6 / 10` is."""

    _ROUND_DIGITS = 12

    def _may_be_compared(self, result: float) -> bool:
        return True

    def _remember(self, moved: float, plain: Any, operands: list[Any], may_spare: bool) -> None:
        super()._remember(moved, plain, operands, may_spare)
        self._undisturbed[moved] = plain

    def _compared(self, value: Any) -> Any:
        plain = self._plain(value)
        return plain if plain is value or len(repr(plain)) <= self._ROUND_DIGITS else value


class AllNoise(Noise):
    """Spares nothing, so it finds the floats that are printed in full."""

    variants = 1

    def _spares(self, *numbers: Any) -> bool:
        return False


class FloatComputed(BaseException):
    pass


class NoFloats(AllNoise):
    """Ends a step at the first float that it computes. Other cases need no noise."""

    def _share(self, site: int, salt: int) -> float:
        raise FloatComputed


def _is_exact(number: Any) -> bool:
    """Whether it has so few binary digits that arithmetic on such numbers does not round."""
    return (
        isinstance(number, int | float) and abs(number) < 1 << 40 and number * _EXACT_PARTS % 1 == 0
    )
