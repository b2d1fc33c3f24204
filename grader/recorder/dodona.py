"""Until its last caller has moved to `additions`."""

from grader.recorder.additions import record_additions

__all__ = ["record_additions"]
