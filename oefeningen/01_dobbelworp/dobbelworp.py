# Opgave: grader show 1    Controleren: grader check 1
# Statement: grader show 1 --lang en


class DobbelWorp:
    def __init__(self, aantal):
        pass

    def __str__(self):
        pass

    def nieuwe_worp(self):
        pass

    def __isub__(self, w):
        pass

    def aantal_beurten(self, a, w):
        pass
