"""The guesses that a statement contradicts in so many words, as in "the list may be empty"."""

import re
from collections.abc import Iterator, Sequence

from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.space.guesses import Guess, Trait
from grader.recorder.inputs.space.numbers import DECIMALS

_MAY = r"\b(mag|mogen|kan|kunnen|may|can|could)\b"
_PERHAPS = r"\b(mogelijk|eventueel|possibly)\b"
_EMPTY = r"(lege|leeg|empty)\b"
_NEGATIVE = r"negatie[fv]|negative|onder (nul|0)|below (zero|0)|-\d+ (tot|t/m|en|to|and) "
_INTEGERS = r"gehele getallen|\bintegers\b"
_UNSIGNED = r"positi|negati|natu|(minstens|at least) \d|tussen|between|\d (tot|t/m|to|of|or) "
_SAME = r"(\bgelijke?\b|dezelfde|hetzelfde|the same|\bequal\b)"
_UNSORTED = r"niet (\w+ ){0,2}gesorteerd|ongesorteerd|willekeurige volgorde|unsorted|any order"
_CHOSEN = r"(eerst|laatst|kleinste|laagste|alfabet|first|last|earli|smallest|lowest|alphabet)"
_TIED = (
    r"(bij (een )?gelijk|gelijke|ex aequo|meerdere|\beven (lang|groot|vaak|veel|hoog|oud|ver|dicht)"
    r"|\bties?\b|\btied\b|several|more than one|equally|the same)"
)
_TIES = rf"{_TIED}.*{_CHOSEN}|{_CHOSEN}.*{_TIED}"
_CASE = r"(hoofdletter|\bcase|capitals)"
_OF_THE_ANSWER = r"word(t|en)|become|resul|antwoord|answer|uitkomst|geef|return|\b(zou|gaa|would)"

# In a clause that does not deny it.
_AFFIRMED = {
    Trait.NOT_NEGATIVE: _NEGATIVE,
    Trait.ANSWER_SIGN: _NEGATIVE,
    Trait.NOT_ZERO: (
        r"\b(0|nul|zero) (of|or) (meer|groter|hoger|more|greater)|(>=|≥) ?0\b|\b0 ?(-|–|\.\.|<=|≤)"
        r"|\b(van|tussen|from|between) 0 (tot|t/m|en|to|and) |n(iet|on)[- ]?negati"
        rf"|{_MAY}( ook| also| be)* (0|nul|zero)\b"
    ),
    Trait.NOT_EMPTY: (
        rf"(\b(voor|bij|van|ook|for|on|of|also)|{_PERHAPS}) (\w+ )?{_EMPTY}"
        rf"(?! regel| line)|{_MAY}.{{0,25}}{_EMPTY}|^(als|if|is)\b.{{0,30}} (leeg|is empty)"
        rf"|^((een|de|an|the) )?{_EMPTY} (?!regel|line)"
        rf"|{_EMPTY} \w+ (geeft|heeft|levert|telt|is|gives|has|returns)"
    ),
    Trait.DISTINCT: (
        rf"({_MAY}|{_PERHAPS}).{{0,40}}(dubbel|meerdere keren|meer dan (één|een) keer|vaker|herha"
        rf"|duplicate|more than once|repeat|{_SAME})|{_SAME}.{{0,40}}\b(mag|mogen|allowed)"
    ),
    Trait.SQUARE: r"rechthoek|rectang",
    Trait.SORTED: _UNSORTED,
    Trait.FALLING: _UNSORTED,
    Trait.SPACING: r"(meerdere|extra|dubbele|multiple|several|more than one|meer dan één) spa",
    Trait.NO_DIGITS: r"letters.{0,25} (en|and) (cijfers|digits)",
    Trait.NO_SPACES: r"letters.{0,25} (en|and) (spaties|spaces)",
    Trait.WHOLE: DECIMALS,
}
# Anywhere in a sentence, as in "punctuation does not count". They hold for each value.
_NAMED = {
    Trait.NO_TIES: _TIES,
    Trait.DISTINCT: _TIES,
    Trait.CASE: (
        rf"{_CASE}.{{0,40}}(niet uit|geen (verschil|rol)|tel\w+ niet|(not|n't) matter|no diff)"
        rf"|(negeer|ongeacht|niet op|ignor|regardless).{{0,25}}{_CASE}|ongevoelig|insensitive"
    ),
    Trait.NO_SIGNS: (
        r"(?<!geen )(?<!zonder )(?<!no )(leestekens|punctuation|(andere|other) (teken|char))"
    ),
}


def contradicted(guesses: Sequence[Guess], prose: Prose) -> Iterator[str]:
    """Their names."""
    for trait, words in _NAMED.items():
        if prose.having(words):
            yield from (guess.name for guess in guesses if guess.trait is trait)
    if prose.has(_INTEGERS) and not prose.has(_UNSIGNED):
        items = (guess for guess in guesses if guess.position and guess.position.repeats)
        yield from (guess.name for guess in items if guess.trait is Trait.NOT_NEGATIVE)
    for trait, words in _AFFIRMED.items():
        own = [guess for guess in guesses if guess.trait is trait]
        for clause, sentence in prose.affirming(words) if own else ():
            if trait is not Trait.NOT_NEGATIVE or not re.search(_OF_THE_ANSWER, clause):
                yield from (guess.name for guess in _meant(own, clause, sentence))


def _meant(guesses: list[Guess], clause: str, sentence: str) -> list[Guess]:
    """Those that the words name; or else all, if they are of one sort."""
    for text in (clause, sentence.partition(clause)[0], sentence):
        if named := [guess for guess in guesses if _is_named(guess, text)]:
            return named
    items = [guess for guess in guesses if guess.position and guess.position.repeats]
    is_signed = guesses[0].trait is Trait.NOT_NEGATIVE
    meant = items if items and guesses[0].trait is not Trait.NOT_EMPTY else guesses
    if guesses[0].trait is Trait.NOT_EMPTY:
        meant = [guess for guess in guesses if guess not in items] or guesses
    return meant if is_signed or len({guess.name for guess in meant}) == 1 else []


def _is_named(guess: Guess, text: str) -> bool:
    label = guess.position.label if guess.position else None
    names = re.findall(r"[^\W\d_]+", f"{label.variable} {label.hint}".lower()) if label else []
    return any(
        re.search(
            rf"\b{name[:6]}" if len(name) > 3 else rf"`{name}`|\b{name} ({_MAY}|is|[<>≥])", text
        )
        for name in names
    )
