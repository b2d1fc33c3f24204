# diagnosis: wrong-order
def histogram(stenen):
    return {ogen: stenen.count(ogen) for ogen in stenen}
