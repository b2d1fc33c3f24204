# diagnosis: wrong-test
from tienduizend import punten


def test_twee_gelijke():
    assert punten([4, 4, 2]) == 400
