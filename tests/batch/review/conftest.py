import json

import pytest
from batch.classroom import grade
from harness import make_course, write_files

from grader.batch.review.shelf import Shelf

COUNT = """def vowels(word):
    count = 0
    for letter in word:
        if letter in "aeiou":
            count += 1
    return count
"""
TOTAL = """
def total(words):
    found = 0
    for word in words:
        found += vowels(word)
    return found
"""
RIGHT = COUNT + TOTAL
STATEMENT = """```pycon
>>> vowels("banana")
3
>>> vowels("rhythm")
0
>>> vowels("oboe, cue")
5
>>> total(["idea", "up"])
4
```
"""
CHECKS = """
exercise = Exercise()
words = st.text("aeioubcx", max_size=6)
exercise.agrees_with_reference("vowels", words, cases=40, points=4)
exercise.agrees_with_reference("total", st.lists(words, max_size=3), cases=40, points=4)
"""
NO_U = RIGHT.replace("aeiou", "aeio")
EMPTY_CRASHES = RIGHT.replace("found = 0", "found = vowels(words[0])").replace(
    "in words:", "in words[1:]:"
)


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


EXAM = {
    "right": RIGHT,
    "renamed": "# Mine\n" + RIGHT.replace("count", "n").replace("found", "so_far"),
    "compact": "def vowels(w):\n    return sum(c in 'aeiou' for c in w)\n" + TOTAL,
    "no-u": NO_U,
    "no-u-renamed": NO_U.replace("count", "n"),
    "no-u-compact": "def vowels(w):\n    return sum(map(w.count, 'oiea'))\n" + TOTAL,
    "no-e": RIGHT.replace("aeiou", "aiou"),
    "empty-crashes": EMPTY_CRASHES,
    "empty-gives-none": RIGHT.replace("    found = 0", "    if not words: return\n    found = 0"),
    "colons": RIGHT.replace("in word:", "in word").replace("(words):", "(words)"),
    "colons-compact": "def vowels(w)\n    return sum(c in 'aeiou' for c in w)\n"
    + TOTAL.replace("in words:", "in words"),
    "colons-on-nothing": "def vowels(word)\n    return 0\ndef total(words)\n    return 0\n",
    "colon-and-slip": RIGHT.replace("in word:", "in word").replace("found = 0", "found = 1"),
    "unfinished": COUNT + "\ndef total(words):\n    for word in\n",
    "faulty-helper": "def vowels(word):\n    return len(word.split())\n" + TOTAL,
    "misspelled": RIGHT.replace("def total", "def totaal"),
    "prints": RIGHT.replace("return found", "print(found)"),
    "repeats": """def vowels(word):
    return {"banana": 3, "oboe, cue": 5}.get(word, 0)
def total(words):
    return 4
""",
}


@pytest.fixture(scope="session")
def exam(tmp_path_factory):
    """The course, and the shelf of a class that was graded on it."""
    home = tmp_path_factory.mktemp("exam")
    course = make_course(home / "course", RIGHT, STATEMENT, CHECKS, 0.5)
    files = {f"{student}/task.py": source for student, source in EXAM.items()}
    files["cells/task.ipynb"] = notebook("# Exam", COUNT, TOTAL.replace("in words:", "in words"))
    saved = EXAM["colons"].replace("    ", "\t").replace("\n", "\r\n")
    files["notepad/task.py"] = f"{saved}# één".encode("utf-16")
    files["absent/notes.txt"] = "Ill."
    done = grade(course, write_files(home / "class", files), home / "out", "--keep-guesses")
    assert done.status == 0, done.stderr
    return course, Shelf(done.out)


@pytest.fixture(scope="session")
def pieces(exam):
    return {piece.student: piece for piece in exam[1].pieces}
