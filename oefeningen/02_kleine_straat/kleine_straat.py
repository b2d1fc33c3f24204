# Opgave: grader show 2    Controleren: grader check 2
# Statement: grader show 2 --lang en


def maak_uniek_en_sorteer(stenen_list):
    pass


def is_kleine_straat(stenen_list):
    pass


# Hoofdprogramma / main program
