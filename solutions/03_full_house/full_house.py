VRAAG = "Geef het aantal ogen in van de 5 geworpen dobbelstenen (gescheiden door een spatie): "


def histogram(stenen: list[int]) -> dict[int, int]:
    """How often each value was thrown, from the lowest value to the highest."""
    aantallen: dict[int, int] = {}
    for ogen in sorted(stenen):
        aantallen[ogen] = aantallen.get(ogen, 0) + 1
    return aantallen


def is_full_house(stenen: list[int]) -> bool:
    """Whether one value was thrown twice and another three times."""
    return sorted(histogram(stenen).values()) == [2, 3]


def main() -> None:
    lijn = input(VRAAG)
    try:
        stenen = [int(woord) for woord in lijn.split(" ")]
    except ValueError:
        print("Geef gehele getallen, met telkens één spatie ertussen.")
        return
    if is_full_house(stenen):
        print(f"{lijn} -> Dit is een Full House.")
        print('Noteer 25 punten in het vakje "Full House".')
    else:
        print(f"{lijn} -> Dit is geen Full House.")


if __name__ == "__main__":
    main()
