# Opgave: grader show 20    Controleren: grader check 20
# Statement: grader show 20 --lang en
from tienduizend import punten


def test_niets():
    assert punten([2, 3, 4]) == 0
