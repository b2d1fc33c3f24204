"""Looks up the words that students read. Each language is a module with one `WORDS` table."""

from importlib import import_module


def say(language: str, key: str, /, **values: object) -> str:
    words: dict[str, str] = import_module(f"grader.feedback.{language}").WORDS
    return words[key].format(**values)
