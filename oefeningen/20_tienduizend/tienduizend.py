def punten(worp):
    if len(set(worp)) == 1:
        if worp[0] == 1:
            return 1000
        return 100 * worp[0]
    return 100 * worp.count(1) + 50 * worp.count(5)
