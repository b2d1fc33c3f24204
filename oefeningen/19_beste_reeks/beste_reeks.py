# Opgave: grader show 19    Controleren: grader check 19
# Statement: grader show 19 --lang en


def beste_reeks(worpen, lengte):
    pass
