"""A number with its English noun, for what instructors and authors read."""


def counted(number: float, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
