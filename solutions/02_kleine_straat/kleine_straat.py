VRAAG = "Geef het aantal ogen in van de geworpen dobbelstenen (gescheiden door een spatie): "


def maak_uniek_en_sorteer(stenen_list: list[int]) -> list[int]:
    """Each thrown value once, from low to high."""
    return sorted(set(stenen_list))


def is_kleine_straat(stenen_list: list[int]) -> bool:
    """Whether all dice, or all but one, form a run."""
    nodig = len(stenen_list) - 1
    reeks: list[int] = []
    for ogen in maak_uniek_en_sorteer(stenen_list):
        if ogen - 1 not in reeks:
            reeks = []
        reeks.append(ogen)
        if len(reeks) >= nodig:
            return True
    return False


def main() -> None:
    lijn = input(VRAAG)
    try:
        stenen = [int(woord) for woord in lijn.split(" ")]
    except ValueError:
        print("Geef gehele getallen, met telkens één spatie ertussen.")
        return
    if is_kleine_straat(stenen):
        print(f"{lijn} -> Dit is een kleine straat")
    else:
        print(f"{lijn} -> Dit is geen kleine straat")


if __name__ == "__main__":
    main()
