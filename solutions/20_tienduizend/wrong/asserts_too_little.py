# diagnosis: missed-fault
from tienduizend import punten


def test_punten():
    for worp in [1, 1, 1], [4, 4, 4], [1, 5, 5]:
        assert punten(worp) > 0
