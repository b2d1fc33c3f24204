def beste_reeks(worpen, lengte):
    som = sum(worpen[:lengte])
    beste = som
    for i in range(lengte, len(worpen)):
        som += worpen[i] - worpen[i - lengte]
        beste = max(beste, som)
    return beste
