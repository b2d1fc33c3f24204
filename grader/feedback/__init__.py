"""Puts a verdict into words: points, causes, the line at fault, and messages.

1. `scoring` makes a `result` with points and `remarks`. A file that passes needs no more.
2. For any other, `investigation` has `causes` diagnose each failure, and `ranking` pick some.
3. `rerunning` makes those smaller and traces them, and `clues` and `slips` find the line.
4. `messages` writes it all out as `blocks`.

`repair` serves `grader explain`, and the near misses that a marker is shown.
"""
