# diagnosis: grows-too-fast
def beste_reeks(worpen, lengte):
    reeks = worpen[:lengte]
    beste = som = sum(reeks)
    for worp in worpen[lengte:]:
        reeks.append(worp)
        som += worp - reeks.pop(0)
        beste = max(beste, som)
    return beste
