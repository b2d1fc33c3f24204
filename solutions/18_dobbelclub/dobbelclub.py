from datetime import date, timedelta


def leeftijd(geboortedatum):
    vandaag = date.today()
    jaren = vandaag.year - geboortedatum.year
    if (vandaag.month, vandaag.day) < (geboortedatum.month, geboortedatum.day):
        return jaren - 1
    return jaren


def dagen_tot_toernooi():
    vandaag = date.today()
    laatste = vandaag
    while (laatste + timedelta(days=1)).month == vandaag.month:
        laatste += timedelta(days=1)
    return (laatste - vandaag).days
