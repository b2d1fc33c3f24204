"""A module for each command, with `configure(parser)` and `run(options, workers)`.

Its help is in `grader/words/help`. Only the command that was asked for is imported.
"""
