# Reads the clock once, through another module.
import calendar
import time

NU = time.localtime()


def leeftijd(geboortedatum):
    return (int(time.strftime("%Y%m%d", NU)) - int(geboortedatum.strftime("%Y%m%d"))) // 10000


def dagen_tot_toernooi():
    return calendar.monthrange(NU.tm_year, NU.tm_mon)[1] - NU.tm_mday
