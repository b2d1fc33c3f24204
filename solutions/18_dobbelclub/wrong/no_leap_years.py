# diagnosis: wrong-value
from datetime import date


def leeftijd(geboortedatum):
    nu = date.today()
    return (
        nu.year
        - geboortedatum.year
        - ((nu.month, nu.day) < (geboortedatum.month, geboortedatum.day))
    )


def dagen_tot_toernooi():
    nu = date.today()
    return [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][nu.month - 1] - nu.day
