# Opgave: grader show 18    Controleren: grader check 18
# Statement: grader show 18 --lang en


def leeftijd(geboortedatum):
    pass


def dagen_tot_toernooi():
    pass
