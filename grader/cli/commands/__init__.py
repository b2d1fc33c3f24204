"""A module for each command. Its `run(context)` gives the exit status, or None if all went well."""
