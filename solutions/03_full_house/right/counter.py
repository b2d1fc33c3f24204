# A Counter is a dictionary too.
from collections import Counter


def histogram(stenen):
    return Counter(sorted(stenen))


def is_full_house(stenen):
    return set(histogram(stenen).values()) == {2, 3}


worp = input(
    "Geef het aantal ogen in van de 5 geworpen dobbelstenen (gescheiden door een spatie): "
)
if not is_full_house([int(ogen) for ogen in worp.split()]):
    print(worp + " -> Dit is geen Full House.")
    exit()
print(worp + ' -> Dit is een Full House.\nNoteer 25 punten in het vakje "Full House".')
