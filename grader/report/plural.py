"""A number with its English noun, for what instructors and authors read."""


def counted(number: float, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
