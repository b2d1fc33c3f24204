# diagnosis: grows-too-fast
def beste_reeks(worpen, lengte):
    return max(sum(worpen[i : i + lengte]) for i in range(len(worpen) - lengte + 1))
