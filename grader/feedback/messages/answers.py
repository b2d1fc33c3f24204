"""Shows two values so that the place where they differ can be seen, however large they are."""

from grader.course.visible import visible
from grader.feedback.messages import difference
from grader.feedback.messages.block import Block
from grader.script.texts import CUT
from grader.script.values import ABSENT, Cell, Difference, is_plain, parts_of, show
from grader.script.values.objects import without_addresses
from grader.words import say


def compared(wanted: str, got: str, language: str, as_text: bool = False) -> list[Block]:
    """Two single lines. Long ones, and texts, get a mark under their first difference."""
    if as_text:
        # The quotes are no part of either text.
        words = difference.in_words(wanted[1:-1], got[1:-1], language)
        return [Block("", difference.marked(wanted, got, language)), Block(words)]
    if max(len(wanted), len(got)) > difference.WIDTH // 2:
        return [Block("", difference.marked(wanted, got, language))]
    return [
        Block("", difference.labelled(visible(wanted, keep=""), visible(got, keep=""), language))
    ]


def two_values(
    expected: object, actual: object, found: Difference | None, language: str, brackets: bool = True
) -> list[Block]:
    """Whole where they are short, and by their first difference where that takes a search.

    Without `brackets`, each is a list of arguments.
    """
    wanted, got = (shown(one) if brackets else shown(one)[1:-1] for one in (expected, actual))
    whole = compared(wanted, got, language, as_text=type(expected) is type(actual) is str)
    if found is None or (found.expected is expected and not found.path):
        return whole
    if max(len(wanted), len(got)) > difference.WIDTH:
        return at_place(found, language)
    return whole if all(map(is_plain, parts_of(expected))) else whole + at_place(found, language)


def shown(value: object) -> str:
    return without_addresses(show(value))


def at_place(found: Difference, language: str) -> list[Block]:
    """Only the parts that differ, under the path to them."""
    parts = [
        say(language, "difference.cell", row=one.row, column=one.column)
        if isinstance(one, Cell)
        else one
        for one in found.path
    ]
    place = visible("".join(parts).strip(), keep="")
    place = place if len(place) <= difference.WIDTH else CUT + place[-difference.WIDTH :]
    key = "evidence.difference-at" if place else "evidence.difference"
    wanted, got = (
        say(language, "difference.absent") if one is ABSENT else shown(one)
        for one in (found.expected, found.actual)
    )
    are_texts = type(found.expected) is type(found.actual) is str
    first, *rest = compared(wanted, got, language, as_text=are_texts)
    return [first._replace(prose=say(language, key, place=place)), *rest]
