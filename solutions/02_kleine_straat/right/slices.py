# No guard, the question by `print`, and a run found by its two ends.
def maak_uniek_en_sorteer(stenen_list):
    return [ogen for ogen in range(max(stenen_list) + 1) if ogen in stenen_list]


def is_kleine_straat(stenen_list):
    uniek, lengte = maak_uniek_en_sorteer(stenen_list), max(len(stenen_list) - 1, 1)
    return any(uniek[i + lengte - 1] - uniek[i] < lengte for i in range(len(uniek) - lengte + 1))


print("Geef het aantal ogen in van de geworpen dobbelstenen (gescheiden door een spatie): ", end="")
worp = input()
woord = "een" if is_kleine_straat(list(map(int, worp.split()))) else "geen"
print(worp, "-> Dit is", woord, "kleine straat")
