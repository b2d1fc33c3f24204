"""A module for each command, with `configure(parser)` and `run(options, workers)`.

Its docstring is its `--help` page. Only the command that was asked for is imported.
"""
