from tienduizend import punten


def test_niets():
    assert punten([2, 3, 4]) == 0


def test_drie_enen():
    assert punten([1, 1, 1]) == 1000


def test_drie_gelijke():
    assert punten([4, 4, 4]) == 400


def test_losse_enen_en_vijven():
    assert punten([1, 5, 3]) == 150
    assert punten([1, 1, 6]) == 200
    assert punten([5, 2, 5]) == 100
