import heapq  # noqa: F401
