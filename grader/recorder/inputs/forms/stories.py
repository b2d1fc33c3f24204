"""A class's input: the objects that are made, and then any sequence of the examples' statements."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.judge.outline import Outline, names_in, parse
from grader.recorder.inputs.forms.base import CannotInferError, InputForm, Move, UnclearAnswerError
from grader.recorder.inputs.forms.looks import ANSWER, Look, has_order
from grader.recorder.inputs.forms.templates import Templates, written
from grader.recorder.inputs.space.positions import Input, Label, Position, Role, Template, distinct
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.steps import Evaluate, Execute, source_of
from grader.words import Phrase

_MOST_INSPECTIONS = 3

_Opening = dict[frozenset[str], Template]
"""The statements that make a story's objects, each by the names that it binds."""


class _StoryStep(NamedTuple):
    node: ast.stmt
    is_shown: bool
    """Whether its value counts."""
    answer: object


def read_stories(cases: Sequence[Case], outline: Outline) -> InputForm:
    """Raises CannotInferError or UnclearAnswerError."""
    usual_names: dict[tuple[str, int], str] = {}
    stories = [_story_of(case, outline, usual_names) for case in cases]
    statements = [statement for story in stories for statement in story]
    variables = {name for statement in statements for name in _assigned(statement.node)}
    _open_orders(statements, variables, outline)
    templates = Templates(outline, variables)
    is_shown: dict[str, bool] = {}
    openings: list[_Opening] = []
    plots: list[list[Template]] = []
    inspections: list[Template] = []
    questions: list[Template] = []
    for story in stories:
        opening: _Opening = {}
        plot: list[Template] = []
        openings.append(opening)
        plots.append(plot)
        for statement in story:
            node, template = statement.node, templates.value_of(statement.node)
            is_shown[template.text] = is_shown.get(template.text, True) and statement.is_shown
            made = effects_of(Evaluate(ast.unparse(node))).binds
            if made and made not in opening and _opens(node, variables, opening, outline):
                opening[made] = template
            else:
                plot.append(template)
                if _only_inspects(node):
                    inspections.append(template)
                elif statement.answer is not None and _takes_nothing(node):
                    questions.append(template)
    slots = {made: template for opening in openings for made, template in opening.items()}
    if not any(plots):
        raise CannotInferError("no-statements")
    examples = [
        (*(opening.get(made, usual) for made, usual in slots.items()), plot)
        for opening, plot in zip(openings, plots, strict=True)
        if plot
    ]
    inspections = distinct([*inspections, *questions])[:_MOST_INSPECTIONS]

    opens = {template.text for template in slots.values()}

    def move(template: Template) -> Move:
        step = Evaluate if is_shown[template.text] else Execute
        return Move(step(written(template)), template.text, template.text not in opens)

    def moves(values: Input) -> list[Move]:
        *opening, plot = values
        # What is done to an object shows only once somebody looks at it.
        ending = [inspection for inspection in inspections if inspection not in plot[-1:]]
        return list(map(move, [*opening, *plot, *ending] if variables else [*opening, *plot[:1]]))

    positions = [Position.labelled((at,), Label(min(made))) for at, made in enumerate(slots)]
    positions.append(Position.labelled((len(slots),), Label("statements"), role=Role.STATEMENTS))
    return InputForm(distinct(examples), positions, moves, templates.labels)


def _story_of(
    case: Case, outline: Outline, usual_names: dict[tuple[str, int], str]
) -> list[_StoryStep]:
    taken = [
        (step, seen, parse(source_of(step)))
        for step, seen in zip(case.steps, case.shown, strict=False)
        if isinstance(step, Evaluate | Execute) and not effects_of(step).seeds
    ]
    _rename([tree for *_, tree in taken], outline, usual_names)
    return [
        _StoryStep(node, isinstance(step, Evaluate), seen.value)
        for step, seen, tree in taken
        for node in tree.body
    ]


def _open_orders(statements: Sequence[_StoryStep], variables: set[str], outline: Outline) -> None:
    """Where one example has `sorted(bag.items())`, a bare `bag.items()` is changed to that too."""
    nodes = (node for statement in statements for node in ast.walk(statement.node))
    opening_looks: dict[str, Look] = {}
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        for name, source in _sources_in(call, variables, outline):
            look = Look.at(call, {source: ANSWER})
            if look.opens_order and not look.is_part:
                opening_looks.setdefault(name, look)
    for node, _, answer in statements:
        if not (isinstance(node, ast.Expr) and isinstance(answer, list | tuple)):
            continue
        for name, source in _sources_in(node, variables, outline):
            if name in opening_looks and source is node.value:
                opened = opening_looks[name].around(ast.unparse(source))
                node.value = ast.parse(opened, mode="eval").body
                if has_order(answer):
                    raise UnclearAnswerError(Phrase("inputs.order-in-doubt", name=name))


def _sources_in(
    code: ast.AST, variables: set[str], outline: Outline
) -> Iterator[tuple[str, ast.expr]]:
    """The calls and attributes that an answer may come from, each with its name."""
    for node in list(ast.walk(code)):
        match node:
            case ast.Call(ast.Attribute(ast.Name(owner), name)) if owner in variables:
                yield f"{name}()", node
            case ast.Attribute(ast.Name(owner), name) if owner in variables:
                yield name, node
            case ast.Call(ast.Name(name)) if name in outline.definitions:
                yield f"{name}()", node


def _rename(trees: list[ast.Module], outline: Outline, usual: dict[tuple[str, int], str]) -> None:
    """The first object of a class gets one name in all stories, so that they can be mixed."""
    made: Counter[str] = Counter()
    renamed: dict[str, str] = {}
    for node in (node for tree in trees for node in tree.body):
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(kind))) if name not in renamed:
                if isinstance(outline.definitions.get(kind), ast.ClassDef):
                    made[kind] += 1
                    free = name
                    while free in usual.values():
                        free += "_"
                    renamed[name] = usual.setdefault((kind, made[kind]), free)
    for inner in (inner for tree in trees for inner in ast.walk(tree)):
        if isinstance(inner, ast.Name):
            inner.id = renamed.get(inner.id, inner.id)


def _assigned(node: ast.stmt) -> set[str]:
    targets = node.targets if isinstance(node, ast.Assign) else []
    return names_in(targets) if all(isinstance(target, ast.Name) for target in targets) else set()


def _opens(node: ast.stmt, variables: set[str], opening: _Opening, outline: Outline) -> bool:
    """Whether it makes something from nothing, or from what the opening has made."""
    if not isinstance(node, ast.Assign):
        return isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
    needed = names_in([node.value]) & variables
    is_made = getattr(getattr(node.value, "func", None), "id", "") in outline.definitions
    return not needed or (is_made and needed <= set[str]().union(*opening))


def _takes_nothing(node: ast.stmt) -> bool:
    """As `cup.total()` does."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name()), [], [])):
            return True
    return False


def _only_inspects(node: ast.stmt) -> bool:
    """As `cup`, `cup.dice` and `len(cup)` do."""
    match node:
        case ast.Expr(ast.Name() | ast.Attribute(ast.Name())):
            return True
        case ast.Expr(ast.Call(ast.Name(), [ast.Name() | ast.Attribute(ast.Name())])):
            return True
    return False
