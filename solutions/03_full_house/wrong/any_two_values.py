# diagnosis: wrong-value
# Passes the examples, and takes four and one for a Full House.
def histogram(stenen):
    return {ogen: stenen.count(ogen) for ogen in sorted(stenen)}


def is_full_house(stenen):
    return len(histogram(stenen)) == 2
