"""Why a batch stops."""

from grader.course.errors import UserError
from grader.words import Phrase


class StopError(UserError):
    """Wrong use, or a doubt that only the instructor can settle. `key` is in the topic `stop`."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(Phrase(f"stop.{key}", **values))
