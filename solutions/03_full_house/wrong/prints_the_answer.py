# diagnosis: prints-instead-of-returns
def histogram(stenen):
    print({ogen: stenen.count(ogen) for ogen in sorted(stenen)})
