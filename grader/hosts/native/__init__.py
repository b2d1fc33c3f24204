"""Workers as processes of this machine, forked or spawned, and confined by its kernel."""

OWN_FAULT = 70
"""The exit status of a worker that broke down outside student code."""
