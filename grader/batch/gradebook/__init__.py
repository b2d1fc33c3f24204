"""From the roster and the adjustments to the grades that go back.

1. `roster` reads the export, and `identities` finds each student and group on it.
2. `worksheet` has Moodle's times, and `marks` applies marks, lateness and the `adjustments`.
3. `columns` says where the grades belong, and `upload` fills them in.
"""
