# Each run is the difference of two running totals, and sorting is fast enough.
from itertools import accumulate


def beste_reeks(worpen, lengte):
    totalen = [0, *accumulate(worpen)]
    sommen = [eind - begin for begin, eind in zip(totalen, totalen[lengte:], strict=False)]
    return sorted(sommen)[-1]
