"""A class's input: the objects that are made, and then any sequence of the examples' statements."""

import ast
from collections import Counter
from collections.abc import Sequence

from grader.judge.outline import Outline, names_in, parse
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.steps import Evaluate, Execute, source_of
from grader.search.inputs.forms.base import CannotInferError, InputForm, Move
from grader.search.inputs.forms.templates import Templates, written
from grader.search.inputs.positions import Input, Position, Template, distinct

STATEMENTS = "the series of statements"
_MOST_LOOKS = 3


def read_stories(cases: Sequence[Case], outline: Outline) -> InputForm:
    """Raises CannotInferError."""
    stories, usual_names = [], dict[tuple[str, int], str]()
    for case in cases:
        steps = [one for one in case.steps if isinstance(one, Evaluate | Execute)]
        steps = [one for one in steps if not effects_of(one).seeds]
        trees = [parse(source_of(one)) for one in steps]
        _rename(trees, outline, usual_names)
        pairs = zip(steps, trees, strict=True)
        stories.append([(type(step), node) for step, tree in pairs for node in tree.body])
    variables = {name for story in stories for _, node in story for name in _assigned(node)}
    templates = Templates(outline, variables)
    is_shown: dict[str, bool] = {}
    openings: list[dict[frozenset[str], Template]] = []
    plots: list[list[Template]] = []
    looks: list[Template] = []
    for story in stories:
        opening: dict[frozenset[str], Template] = {}
        plot: list[Template] = []
        openings.append(opening)
        plots.append(plot)
        for kind, node in story:
            template = templates.value_of(node)
            is_shown[template.text] = is_shown.get(template.text, True) and kind is Evaluate
            made = effects_of(Evaluate(ast.unparse(node))).binds
            if made and made not in opening and _opens(node, variables, opening, outline):
                opening[made] = template
            else:
                plot.append(template)
                looks += [template] if _only_looks(node) else []
    slots = {made: template for opening in openings for made, template in opening.items()}
    if not any(plots):
        raise CannotInferError("its examples do nothing with what they make")
    examples = [
        (*(opening.get(made, usual) for made, usual in slots.items()), plot)
        for opening, plot in zip(openings, plots, strict=True)
        if plot
    ]
    looks = distinct(looks)[:_MOST_LOOKS]

    def move(template: Template) -> Move:
        step = Evaluate if is_shown[template.text] else Execute
        return Move(step(written(template)), template.text)

    def moves(values: Input) -> list[Move]:
        *opening, plot = values
        # What is done to an object shows only once somebody looks at it.
        ending = [one for one in looks if one not in plot[-1:]]
        return list(map(move, [*opening, *plot, *ending] if variables else [*opening, *plot[:1]]))

    positions = [Position((at,), "", "") for at in range(len(slots))]
    positions.append(Position((len(slots),), STATEMENTS, ""))
    return InputForm(
        distinct(examples),
        positions,
        templates.labels,
        moves,
        None,
        lambda values: bool(values[-1]),
        is_story=True,
    )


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
    return names_in(node.targets) if isinstance(node, ast.Assign) and _is_plain(node) else set()


def _is_plain(node: ast.Assign) -> bool:
    return all(isinstance(target, ast.Name) for target in node.targets)


def _opens(
    node: ast.stmt, variables: set[str], opening: dict[frozenset[str], Template], outline: Outline
) -> bool:
    """Whether it makes something from nothing, or from what the opening has made."""
    if not isinstance(node, ast.Assign):
        return isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef)
    needed = names_in([node.value]) & variables
    is_made = getattr(getattr(node.value, "func", None), "id", "") in outline.definitions
    return not needed or (is_made and needed <= set[str]().union(*opening))


def _only_looks(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Name() | ast.Attribute(ast.Name())):
            return True
        case ast.Expr(ast.Call(ast.Name(), [ast.Name() | ast.Attribute(ast.Name())])):
            return True
    return False
