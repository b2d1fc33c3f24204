# diagnosis: wrong-value
import calendar
from datetime import date


def leeftijd(geboortedatum):
    nu = date.today()
    return (
        2026 - geboortedatum.year - ((nu.month, nu.day) < (geboortedatum.month, geboortedatum.day))
    )


def dagen_tot_toernooi():
    nu = date.today()
    return calendar.monthrange(nu.year, nu.month)[1] - nu.day
