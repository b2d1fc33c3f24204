"""The guesses that a statement speaks of in so many words, as in "the list may be empty"."""

import re
from collections.abc import Iterator, Sequence

from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.space.guesses import Guess, Trait
from grader.recorder.inputs.space.numbers import DECIMALS
from grader.recorder.inputs.space.positions import IN_A_FILE

_MAY = r"\b(mag|mogen|kan|kunnen|may|can|could)\b"
_PERHAPS = r"\b(mogelijk|eventueel|possibly|perhaps)\b"
_WHOLES = (
    r"\w*lijst|list|string|te[kx]s?t|zin|sentence|dict\w*|woord|word|verzameling|set|tuple|invoer"
    r"|input|reeks|bestand|file|one|zijn|is|or|of"
)
_EMPTY = rf"(lege|leeg|empty)(?= ({_WHOLES})\b| `)"
_FROM_ZERO = (
    r"\b(0|nul|zero) (of|or) (meer|groter|hoger|more|greater)|(>=|≥) ?0\b|\b0 ?(-|–|\.\.|<=|≤)"
    r"|\b(van|tussen|from|between) 0 (tot|t/m|en|to|and) |n(iet|on)[- ]?negati"
)
_FROM_ONE = r"(minstens|at least|>=|≥) ?[1-9]\d*\.?$|\b1 (of meer|or more)"
_NEGATIVE = r"negatie[fv]|negative|onder (nul|0)|below (zero|0)|-\d+ (tot|t/m|en|to|and) "
_INTEGERS, _SIGNED = r"gehele getallen|\bintegers\b", r"temperatu|co[oö]rdinat"
_A_FLOOR = r"(minstens|at least) \d"
_UNSIGNED = r"positi|negati|natu|tussen|between|\d (tot|t/m|to|of|or) "
_SAME = r"(\bgelijke?\b|dezelfde|hetzelfde|the same|\bequal\b)"
_UNSORTED = r"niet (\w+ ){0,2}gesorteerd|ongesorteerd|willekeurige volgorde|unsorted|any order"
_CHOSEN = r"(eerst|laatst|kleinste|laagste|alfabet|first|last|earli|smallest|lowest|alphabet)"
_TIED = (
    r"(bij (een )?gelijk|gelijke|ex aequo|meerdere|\beven (lang|groot|vaak|veel|hoog|oud|ver|dicht)"
    r"|\bties?\b|\btied\b|several|more than one|equally|the same)"
)
_ON_A_TIE = r"\b(on|in|of) a tie\b(?!.*\b(any|either)\b)"
_TIES = rf"{_TIED}.*{_CHOSEN}|{_CHOSEN}.*{_TIED}|{_ON_A_TIE}"
_CASE = r"(hoofdletter|\bcase|capitals)"
_OF_THE_ANSWER = r"word(t|en)|become|resul|antwoord|answer|uitkomst|geef|return|\b(zou|gaa|would)"
_NEAR = 1

# In a clause that does not deny it.
_AFFIRMED = {
    Trait.NOT_NEGATIVE: _NEGATIVE,
    Trait.ANSWER_SIGN: rf"{_NEGATIVE}|doel(punten)?(saldo|verschil)|goal.difference",
    Trait.NOT_ZERO: rf"{_FROM_ZERO}|{_MAY}( ook| also| be)* (0|nul|zero)\b",
    Trait.NOT_EMPTY: (
        rf"(\b(voor|bij|van|ook|for|on|of|also)|{_PERHAPS}) (\w+ )?{_EMPTY}"
        rf"|{_MAY}.{{0,25}}({_EMPTY}|(leeg|empty)\.?$)"
        rf"|^(als|if|is)\b.{{0,30}} (leeg|is empty)|^((een|de|an|the) )?{_EMPTY}"
        rf"|{_EMPTY} \w+ (geeft|heeft|levert|telt|is|gives|has|returns)"
    ),
    Trait.DISTINCT: (
        rf"({_MAY}|{_PERHAPS}).{{0,40}}(dubbel|meermaals|meerdere keren|meer dan (één|een) keer"
        rf"|vaker|herha|double|duplicate|more than once|repeat|{_SAME})"
        rf"|{_SAME}.{{0,40}}\b(mag|mogen|allowed)"
    ),
    Trait.SQUARE: r"rechthoek|rectang",
    Trait.SORTED: _UNSORTED,
    Trait.FALLING: _UNSORTED,
    Trait.SPACING: r"(meerdere|extra|dubbele|multiple|several|more than one|meer dan één) spa",
    Trait.NO_DIGITS: r"letters.{0,25} (en|and) (cijfers|digits)",
    Trait.NO_SPACES: r"letters.{0,25} (en|and) (spaties|spaces)",
    Trait.WHOLE: DECIMALS,
}
_CONFIRMED = {
    Trait.NOT_NEGATIVE: f"{_FROM_ZERO}|{_FROM_ONE}",
    Trait.NOT_ZERO: _FROM_ONE,
    Trait.CASE: r"^(?!.*(hoofdl|capital|upper)).*(kleine letters|lower.?case)",
    Trait.NOT_EMPTY: (
        r"n(iet|on)-(lege|empty)|(minstens|at least) (één|een|one) |one or more|één of meer"
    ),
}
# Anywhere in a sentence, as in "punctuation does not count". They hold for each value.
_NAMED = {
    Trait.ORDER: r"\b(al|already( have| has)?) (genoeg|enough)",
    Trait.STRICT: r"[a-z`] ?(<=|≤) ?`?[a-z]",
    Trait.NO_TIES: _TIES,
    Trait.DISTINCT: _TIES,
    Trait.CASE: (
        rf"{_CASE}.{{0,40}}(niet uit|geen (verschil|rol)|tel\w+ niet|(not|n't) matter|no diff)"
        rf"|(negeer|ongeacht|niet op|ignor|regardless).{{0,25}}{_CASE}|ongevoelig|insensitive"
    ),
    Trait.NO_SIGNS: (
        r"(?<!geen )(?<!zonder )(?<!no )(leestekens|punctuation|(andere|other) (teken|char))"
        r"|`[.,!?]{3,}`|geen letter is|not a letter"
        r"|(alleen|only) (de |the )?letters (tellen|count)"
    ),
}


def confirmed(guesses: Sequence[Guess], prose: Prose) -> dict[str, int]:
    """By their names, each with how far off the words are that point to it."""
    stated = {guess.name: 0 for guess in guesses if guess.is_stated}
    return _spoken_of(_CONFIRMED, guesses, prose) | stated


def contradicted(guesses: Sequence[Guess], prose: Prose, stated: dict[str, int]) -> Iterator[str]:
    """Their names. Where it seems to say both, the guess stays, unless those words are far off.

    `stated` is what `confirmed` gives.
    """
    for trait, words in _NAMED.items():
        if prose.having(words):
            own = (guess for guess in guesses if guess.trait is trait)
            names = {guess.name for guess in own if not _is_of_a_file(guess)}
            yield from sorted(name for name in names if stated.get(name, _NEAR + 1) > _NEAR)
    is_signed = prose.has(_SIGNED) or (prose.has(_INTEGERS) and not prose.has(_A_FLOOR))
    if is_signed and not prose.has(_UNSIGNED):
        items = (guess for guess in guesses if guess.position and guess.position.repeats)
        signs = {guess.name for guess in items if guess.trait is Trait.NOT_NEGATIVE}
        yield from sorted(signs - stated.keys())
    for name, distance in _spoken_of(_AFFIRMED, guesses, prose).items():
        yield from [name] * (name not in stated or max(distance, _NEAR) < stated[name])


def _spoken_of(table: dict[Trait, str], guesses: Sequence[Guess], prose: Prose) -> dict[str, int]:
    found: dict[str, int] = {}
    for trait, words in table.items():
        own = [guess for guess in guesses if guess.trait is trait]
        for clause, sentence in prose.affirming(words) if own else ():
            is_of_a_sign = table is _AFFIRMED and trait is Trait.NOT_NEGATIVE
            if not (is_of_a_sign and re.search(_OF_THE_ANSWER, clause)):
                distance, meant = _meant(own, clause, sentence)
                for name in (guess.name for guess in meant):
                    found[name] = min(distance, found.get(name, distance))
    return found


def _meant(guesses: list[Guess], clause: str, sentence: str) -> tuple[int, list[Guess]]:
    """Those that the nearest words name; or else all, if they are of one sort."""
    before = sentence.partition(clause)[0]
    texts = (clause, before.rpartition(")")[2], before, sentence)
    for distance, text in enumerate(texts):
        if named := [
            guess for guess in guesses if guess.position and guess.position.label.is_named_in(text)
        ]:
            return distance, named
    items = [guess for guess in guesses if guess.position and guess.position.repeats]
    is_signed = guesses[0].trait is Trait.NOT_NEGATIVE
    meant = items if items and guesses[0].trait is not Trait.NOT_EMPTY else guesses
    if guesses[0].trait is Trait.NOT_EMPTY:
        meant = [guess for guess in guesses if guess not in items] or guesses
    sorts = {guess.name.partition(".")[2] if guess in items else guess.name for guess in meant}
    return len(texts), meant if is_signed or len(sorts) == 1 else []


def _is_of_a_file(guess: Guess) -> bool:
    """What holds for the words that are typed need not hold for a file that is given."""
    return bool(guess.position and guess.position.converter == IN_A_FILE)
