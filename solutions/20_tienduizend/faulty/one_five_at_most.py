# fout: als dezelfde steen vaker voorkomt, telt die soms maar één keer.
# fault: a die that comes up more than once sometimes counts only once.
def punten(worp):
    if len(set(worp)) == 1:
        if worp[0] == 1:
            return 1000
        return 100 * worp[0]
    return 100 * worp.count(1) + 50 * (5 in worp)
