# One list, `__sub__` in place of `__isub__`, and another call that draws the same numbers.
from random import randrange


class DobbelWorp:
    def __init__(self, aantal):
        self.stenen = [0] * aantal

    def __str__(self):
        return str(self.stenen)

    def nieuwe_worp(self):
        self.stenen = [s if s < 0 else randrange(6) + 1 for s in self.stenen]

    def __sub__(self, w):
        if w > 0 and w in self.stenen:
            self.stenen[self.stenen.index(w)] = -w
        return self

    def aantal_beurten(self, a, w):
        self.stenen = [-s if s == w else s for s in self.stenen]
        if self.stenen.count(-w) >= a:
            return 0
        self.nieuwe_worp()
        return 1 + self.aantal_beurten(a, w)
