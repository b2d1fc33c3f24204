# diagnosis: missing-call
def maak_uniek_en_sorteer(stenen_list):
    return sorted(set(stenen_list))


def is_kleine_straat(stenen_list):
    nodig = len(stenen_list) - 1
    return any(set(range(ogen, ogen + nodig)) <= set(stenen_list) for ogen in stenen_list)
