# diagnosis: wrong-value
# Passes the examples, and takes 1 2 3 5 6 7 for a run of five.
def maak_uniek_en_sorteer(stenen_list):
    return sorted(set(stenen_list))


def is_kleine_straat(stenen_list):
    uniek = maak_uniek_en_sorteer(stenen_list)
    return 1 + sum(ogen + 1 in uniek for ogen in uniek) >= len(stenen_list) - 1
