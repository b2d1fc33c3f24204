"""Puts a verdict into words: points, causes, the line at fault, and messages.

1. `scoring` makes a `result` with points and `remarks`. A file that passes needs no more.
2. `causes` diagnoses each failure, and `ranking` picks those to show.
3. `clues` finds the line, and `messages` writes it all out with the `catalogue`.
"""
