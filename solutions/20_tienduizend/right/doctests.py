"""
>>> from tienduizend import punten
>>> punten([1, 1, 1]), punten([6, 6, 6])
(1000, 600)
>>> punten([5, 5, 1]), punten([1, 1, 2]), punten([6, 3, 2])
(200, 200, 0)
"""
