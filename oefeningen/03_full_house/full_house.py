# Opgave: grader show 3    Controleren: grader check 3
# Statement: grader show 3 --lang en


def histogram(stenen):
    pass


def is_full_house(stenen):
    pass


# Hoofdprogramma / main program
