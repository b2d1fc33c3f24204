import random


class DobbelWorp:
    """A cup of dice, some of which may be held."""

    def __init__(self, aantal: int) -> None:
        self.ogen = [0] * aantal
        self.vast = [False] * aantal

    def __str__(self) -> str:
        getoond = []
        for ogen, vast in zip(self.ogen, self.vast, strict=True):
            getoond.append(-ogen if vast else ogen)
        return str(getoond)

    def nieuwe_worp(self) -> None:
        for i in range(len(self.ogen)):
            if not self.vast[i]:
                self.ogen[i] = random.randint(1, 6)

    def __isub__(self, w: int) -> "DobbelWorp":
        for i in range(len(self.ogen)):
            if self.ogen[i] == w and not self.vast[i]:
                self.vast[i] = True
                break
        # `beker -= w` stores what this method returns in `beker`.
        return self

    def aantal_beurten(self, a: int, w: int) -> int:
        beurten = 0
        while self.ogen.count(w) < a:
            for i in range(len(self.ogen)):
                if self.ogen[i] == w:
                    self.vast[i] = True
            if all(self.vast):
                raise ValueError("er zijn te weinig vrije stenen om dat te halen")
            self.nieuwe_worp()
            beurten += 1
        return beurten
