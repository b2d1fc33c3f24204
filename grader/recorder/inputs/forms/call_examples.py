"""Finds the calls of one function in its examples: their arguments, and the looks at each."""

import ast
import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.judge.outline import Function, Outline, names_in, parse
from grader.recorder.inputs.forms.base import CannotInferError, Observe
from grader.recorder.inputs.forms.looks import ANSWER, BARE, Look
from grader.recorder.inputs.forms.templates import Templates, is_plain_data, positional_names
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.steps import IMPORTED_MODULE, Call, Evaluate, Execute, Step, source_of

_ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_NOISE, _ISCLOSE = 1e-6, 1e-9


class NeedsObjectsError(Exception):
    """The examples go on from variables that hold more than plain data."""


class CallExample(NamedTuple):
    arguments: dict[str, Any]
    by_keyword: frozenset[str]
    looks: Sequence[Look]
    """Empty where the example shows nothing of the answer."""
    script: Sequence[Step]
    """It ends with the call alone."""


class CallReader:
    """Its methods raise CannotInferError and NeedsObjectsError."""

    def __init__(
        self, function: Function, outline: Outline, observe: Observe, draws: bool = False
    ) -> None:
        self._function, self._observe, self._draws = function, observe, draws
        self.templates = Templates(outline)
        self.imports: list[Step] = []
        self.callee = function.name
        """As the examples write it, which may be with its module."""
        self.is_in_entry_point = not getattr(function, "file", "")
        self.is_given_variables = False
        """Whether an example passes one, and so can look at it afterwards."""
        self.shows_arguments = False
        self.margin = 0.0

    @property
    def gives_object(self) -> bool:
        """Whether it gives a generator or a function, which the lines after it take apart."""
        inner = (node for statement in self._function.body for node in ast.walk(statement))
        return any(
            isinstance(node, ast.Yield | ast.YieldFrom | ast.FunctionDef)
            or (isinstance(node, ast.Return) and isinstance(node.value, ast.Lambda))
            for node in inner
        )

    def examples_in(self, case: Case) -> Iterator[CallExample]:
        steps, variables = case.steps, set[str]()
        for at, step in enumerate(steps):
            if isinstance(step, Call) and step.name == self._function.name:
                arguments = self._bound(list(step.arguments), {})
                yield CallExample(arguments, frozenset(), [BARE], steps[: at + 1])
            if not isinstance(step, Evaluate | Execute):
                continue
            effects, tree = effects_of(step), parse(source_of(step))
            if effects.imports and step not in self.imports:
                self.imports.append(step)
            before, after = steps[:at], steps[at + 1 :]
            for call in self._calls_in(tree):
                given = names_in([call]) & variables - effects.binds
                self.is_given_variables |= bool(given)
                self.shows_arguments |= any(source_of(later) in given for later in after)
                values = [self._value(arg, before, variables) for arg in call.args]
                keywords = {
                    keyword.arg or "": self._value(keyword.value, before, variables)
                    for keyword in call.keywords
                }
                yield CallExample(
                    self._bound(values, keywords),
                    frozenset(keywords),
                    self._looks(call, tree.body[0], after, variables),
                    [*before, Evaluate(ast.unparse(call))],
                )
            variables |= effects.binds - effects.imports

    def _calls_in(self, tree: ast.Module) -> list[ast.Call]:
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        name = self._function.name
        if self.is_in_entry_point:
            spellings = (name, f"{IMPORTED_MODULE}.{name}")
            own = [call for call in calls if ast.unparse(call.func) in spellings]
        else:
            own = [call for call in calls if ast.unparse(call.func).rpartition(".")[2] == name]
            self.callee = ast.unparse(own[0].func) if own else self.callee
        has_loop = any(isinstance(node, ast.For) for node in ast.walk(tree))
        if own and (has_loop or names_in(own) & _comprehension_names(tree)):
            raise NeedsObjectsError
        return own

    def _value(self, node: ast.expr, before: Sequence[Step], variables: set[str]) -> Any:
        value = self.templates.value_of(node)
        if is_plain_data(value):
            return value
        with contextlib.suppress(SyntaxError):
            seen = self._observe([*before, Evaluate(ast.unparse(node))])
            if not seen.raised and not seen.stopped and is_plain_data(seen.value):
                return seen.value
        if names_in([node]) & variables or isinstance(node, ast.Starred):
            raise NeedsObjectsError
        return value

    def _bound(self, values: list[Any], keywords: dict[str, Any]) -> dict[str, Any]:
        """By the name of the parameter."""
        names, vararg = positional_names(self._function), self._function.args.vararg
        rest = {vararg.arg: values[len(names) :]} if vararg else {}
        return dict(zip(names, values, strict=False)) | rest | keywords

    def _looks(
        self, call: ast.Call, statement: ast.stmt, after: Sequence[Step], variables: set[str]
    ) -> list[Look]:
        if self._draws:  # An answer by chance can only be shown in part, and all of it counts.
            return [BARE]
        match statement:
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, value) if value is call:
                if self.gives_object:
                    raise NeedsObjectsError
                return self._later_looks(target, after, variables)
        showing = [shown for shown in _shown_by(statement) if call in ast.walk(shown)]
        looks = [Look.at(shown, {call: ANSWER}) for shown in showing]
        if any(_free_names(look) & variables for look in looks):
            raise NeedsObjectsError
        return list(map(self._judged, looks))

    def _later_looks(
        self, target: ast.expr, after: Sequence[Step], variables: set[str]
    ) -> list[Look]:
        """At an answer that is kept in a variable, or unpacked into several."""
        held = {ast.unparse(target): ANSWER}
        if isinstance(target, ast.Tuple | ast.List):
            held = {ast.unparse(part): f"{ANSWER}[{at}]" for at, part in enumerate(target.elts)}
        every_part, others = {Look(text) for text in held.values()}, variables - held.keys()
        looks: list[Look] = []
        for step in after:
            statements = parse(source_of(step)).body
            for expression in (shown for statement in statements for shown in _shown_by(statement)):
                names = (node for node in ast.walk(expression) if isinstance(node, ast.Name))
                answers: dict[ast.expr, str] = {
                    name: held[name.id] for name in names if name.id in held
                }
                if not answers:
                    continue
                look = self._judged(Look.at(expression, answers))
                if look.text.startswith(f"{ANSWER}.sort("):  # What is shown after this is sorted.
                    return [*looks, Look(f"sorted({ANSWER})")]
                looks.append(
                    look._replace(is_spot_check=True) if _free_names(look) & others else look
                )
            binds = effects_of(step).binds
            held = {name: text for name, text in held.items() if name not in binds}
            others |= binds - effects_of(step).imports
        return [*looks, BARE] if every_part <= set(looks) else looks

    def _judged(self, look: Look) -> Look:
        """Marked if it says nothing about other inputs."""
        tree = parse(look.text)
        if 0 < (margin := _margin(tree.body[0])) <= _NOISE:
            self.margin = max(self.margin, margin)
            return BARE
        comparisons = [node for node in ast.walk(tree) if isinstance(node, ast.Compare)]
        if "isclose" in look.text or any(map(_allows_several, comparisons)):
            raise CannotInferError("several-answers")
        calls_again = self._function.name in names_in([tree])
        return look._replace(is_spot_check=bool(comparisons) or calls_again)


def _shown_by(node: ast.AST) -> Iterator[ast.expr]:
    """The expressions whose values a statement shows, keeps or holds against an expected one."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
            yield from (*_shown_by(left), *_shown_by(right))
        case ast.Call(ast.Name("print"), items) | ast.Tuple(items) | ast.List(items):
            yield from (shown for item in items for shown in _shown_by(item))
        case ast.Expr(value) | ast.Assign(_, value) | ast.Assert(value) | ast.For(_, value):
            yield from _shown_by(value)
        case ast.Starred(value) | ast.AnnAssign(value=ast.expr() as value):
            yield from _shown_by(value)
        case ast.JoinedStr(pieces):
            yield from (
                _formatted(piece) for piece in pieces if isinstance(piece, ast.FormattedValue)
            )
        case ast.expr():
            yield node


def _formatted(field: ast.FormattedValue) -> ast.expr:
    """Without the f-string, in which not every argument can be written before Python 3.12."""
    match field.format_spec:
        case ast.JoinedStr([ast.Constant() as specification]):
            return ast.Call(ast.Name("format"), [field.value, specification], [])
        case None:
            return field.value
    return ast.JoinedStr([field])


def _margin(statement: ast.stmt) -> float:
    """By which the answer itself may be off; 0 for any other look."""
    match getattr(statement, "value", None):
        case ast.Compare(
            ast.Call(ast.Name("abs"), [ast.BinOp(left, ast.Sub(), right)]),
            [ast.Lt() | ast.LtE()],
            [ast.Constant(float(margin))],
        ) if ANSWER in map(ast.unparse, (left, right)):
            return margin
        case ast.Call(ast.Name("isclose") | ast.Attribute(_, "isclose"), [left, right], keywords):
            margins = [getattr(keyword.value, "value", None) for keyword in keywords]
            if ANSWER in map(ast.unparse, (left, right)) and set(map(type, margins)) <= {float}:
                return max(filter(None, margins), default=_ISCLOSE)
    return 0


def _allows_several(comparison: ast.Compare) -> bool:
    """As `abs(f(2) - 1.41) < 0.01`, `f(9) < 4` and `f(9) in (3, -3)` do."""
    match comparison:
        case ast.Compare(ast.Call(ast.Name("abs")), [sign, *_]) if isinstance(sign, _ORDERINGS):
            return True
        case ast.Compare(left, [ast.In(), *_]):
            return ANSWER in ast.unparse(left)
    is_ordering = isinstance(comparison.ops[0], _ORDERINGS)
    return is_ordering and ANSWER in ast.unparse(comparison)


def _comprehension_names(tree: ast.AST) -> set[str]:
    return names_in(node.target for node in ast.walk(tree) if isinstance(node, ast.comprehension))


def _free_names(look: Look) -> set[str]:
    tree = parse(look.text)
    return names_in([tree]) - _comprehension_names(tree)
