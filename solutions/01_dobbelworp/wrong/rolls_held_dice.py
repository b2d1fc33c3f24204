# diagnosis: wrong-random-use
# Draws a number for every die, and throws it away for those that are held.
import random


class DobbelWorp:
    def __init__(self, n):
        self.dice = n * [0]

    def __str__(self):
        return repr(self.dice)

    def nieuwe_worp(self):
        rolls = [random.randint(1, 6) for _ in self.dice]
        self.dice = [old if old < 0 else new for old, new in zip(self.dice, rolls)]

    def __isub__(self, w):
        if w in self.dice and w > 0:
            self.dice[self.dice.index(w)] *= -1
        return self

    def aantal_beurten(self, a, w):
        turns = 0
        while self.dice.count(w) + self.dice.count(-w) < a:
            while w in self.dice:
                self -= w
            self.nieuwe_worp()
            turns += 1
        return turns
