# diagnosis: inplace-returns-none
from random import randint


class DobbelWorp:
    def __init__(self, aantal):
        self.worp = [[0, "vrij"] for _ in range(aantal)]

    def __str__(self):
        return str([ogen if stand == "vrij" else -ogen for ogen, stand in self.worp])

    def nieuwe_worp(self):
        for steen in self.worp:
            if steen[1] == "vrij":
                steen[0] = randint(1, 6)

    def __isub__(self, w):
        if [w, "vrij"] in self.worp:
            self.worp[self.worp.index([w, "vrij"])] = [w, "vast"]

    def aantal_beurten(self, a, w):
        beurten = 0
        while [ogen for ogen, _ in self.worp].count(w) < a:
            self.worp = [[w, "vast"] if steen[0] == w else steen for steen in self.worp]
            self.nieuwe_worp()
            beurten += 1
        return beurten
