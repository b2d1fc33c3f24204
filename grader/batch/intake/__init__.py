"""From a download to the files that count for each student and exercise.

1. `download` lists the entries, and `layouts` makes `files` of those that are somebody's.
2. `students` groups them, and `scope` says which exercises are graded.
3. `hand_ins` takes one student through `matching` and `deadlines`, into the `spool`.
"""
