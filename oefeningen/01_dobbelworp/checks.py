from hypothesis import strategies as st

from grader import Exercise

exercise = Exercise()
sizes = st.integers(1, 8)
pips = st.integers(1, 6)
THROW = None
# Mostly values that a die can show, and some that none can. What `-= 0` does is left open.
moves = st.lists(st.just(THROW) | pips | st.sampled_from([7, -1, -2, -3, -4, -5, -6]), max_size=10)

exercise.examples("DobbelWorp", points=1)


@exercise.scenario(st.integers(1, 30), title={"nl": "een nieuwe beker", "en": "a new cup"})
def new_cup(student, size):
    str(student.DobbelWorp(size))


@exercise.scenario(sizes, st.integers(1, 3), points=2, title={"nl": "gooien", "en": "throwing"})
def throwing(student, size, throws):
    cup = student.DobbelWorp(size)
    for _ in range(throws):
        cup.nieuwe_worp()
        str(cup)


@exercise.scenario(
    sizes, moves, points=2, title={"nl": "stenen vastzetten met -=", "en": "holding dice with -="}
)
def holding(student, size, moves):
    cup = student.DobbelWorp(size)
    for move in [THROW, *moves]:
        if move is THROW:
            cup.nieuwe_worp()
        else:
            cup -= move
        str(cup)


@exercise.scenario(
    sizes, sizes, pips, cases=100, title={"nl": "twee bekers tegelijk", "en": "two cups at once"}
)
def two_cups(student, first_size, second_size, value):
    first = student.DobbelWorp(first_size)
    first.nieuwe_worp()
    second = student.DobbelWorp(second_size)
    str(first)
    second.nieuwe_worp()
    first -= value
    str(second)
    second.nieuwe_worp()
    str(second)
    str(first)


@exercise.scenario(sizes, st.integers(0, 8), pips, st.booleans(), points=2, title="aantal_beurten")
def counting_turns(student, size, goal, value, thrown_before):
    cup = student.DobbelWorp(size)
    if thrown_before:
        cup.nieuwe_worp()
        str(cup)
    cup.aantal_beurten(min(goal, size), value)


@exercise.scenario(
    sizes,
    st.lists(pips, min_size=1, max_size=4),
    st.integers(0, 8),
    pips,
    title={"nl": "aantal_beurten na -=", "en": "aantal_beurten after -="},
)
def counting_turns_after_holding(student, size, held, goal, value):
    cup = student.DobbelWorp(size)
    cup.nieuwe_worp()
    for other in held:
        cup -= other
    shown = str(cup).strip("[]").split(", ")
    lost = [die for die in shown if die.startswith("-") and die != f"-{value}"]
    cup.aantal_beurten(min(goal, size - len(lost)), value)


exercise.hint(
    {
        "nl": "Onthoud van elke steen twee dingen: zijn ogen, en of hij vastgezet is.",
        "en": "Remember two things about each die: what it shows, and whether it is held.",
    }
)
exercise.hint(
    {
        "nl": "Python leest `beker -= 2` als `beker = beker.__isub__(2)`. Wat geef je dus terug?",
        "en": "Python reads `cup -= 2` as `cup = cup.__isub__(2)`. So what should you return?",
    }
)
exercise.hint(
    {
        "nl": "Kijk in aantal_beurten eerst of je al klaar bent. Zet daarna pas vast, en gooi.",
        "en": "In aantal_beurten, first see whether you are done. Only then hold and throw.",
    }
)
