"""The authoring API: what a `checks.py` imports."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.course.declarations.exercise import Exercise

__all__ = ["Exercise"]


def __getattr__(name: str) -> object:
    # Lazy, because the worker and the command line import this package too and need none of it.
    if name == "Exercise":
        from grader.course.declarations.exercise import Exercise

        return Exercise
    raise AttributeError(f"module 'grader' has no attribute {name!r}")
