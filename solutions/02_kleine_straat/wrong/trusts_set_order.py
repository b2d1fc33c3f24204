# diagnosis: wrong-order
# A set of small numbers only looks sorted.
def maak_uniek_en_sorteer(stenen_list):
    return list(set(stenen_list))
