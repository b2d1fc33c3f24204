"""What `grader mark` stores in an output folder, and `grade` takes from there.

`journal` holds each action on the `records`, `scoring` says what they count for, and `last_run`
how to write the grades again.
"""
