"""A small exam of 20 points, and the ways to mark it: at a desk in this process, or by the command."""

import contextlib
import re
import shutil
import signal
import subprocess
from pathlib import Path
from typing import NamedTuple

from batch.classroom import grade, moodle, write_zip
from harness import COMMAND, make_course, write_files

from grader.course.locate import find_course
from grader.marking.desk import MarkingDesk, Seat
from grader.marking.edits import changes_for
from grader.marking.pile import Share, id_of
from grader.words import Words

VOWELS = """def vowels(word):
    count = 0
    for letter in word:
        if letter in "aeiou":
            count += 1
    return count
"""
INITIALS = """
def initials(words):
    found = ""
    for word in words:
        found += word[:1]
    return found
"""
RIGHT = VOWELS + INITIALS
NO_U = RIGHT.replace("aeiou", "aeio")
STATEMENT = """```pycon
>>> vowels("banana")
3
>>> vowels("rhythm")
0
>>> vowels("oboe")
3
>>> initials(["idea", "up"])
'iu'
```
"""
CHECKS = """
exercise = Exercise()
words = st.text("aeioubcx", max_size=6)
exercise.examples("vowels", points=4)
exercise.agrees_with_reference("vowels", words, cases=30, points=6)
exercise.examples("initials", points=4)
exercise.agrees_with_reference("initials", st.lists(words, max_size=3), cases=30, points=6)
"""
MARKUP = "<img src=x onerror=alert(1)>"
WORK = {
    "Ada Appel": RIGHT,
    "Bas Banaan": "# bas banaan\n" + NO_U,
    "Cleo Citroen": NO_U.replace("count", "n"),
    "Daan Druif": "# Mine\n# Two lines\n" + NO_U,
    "Els Eik": RIGHT.replace("in word:", "in word").replace("(words):", "(words)"),
    "Femke Framboos": VOWELS + "\ndef initials(words):\n    for word in\n",
    "Gert Gember": 'def vowels(word):\n    return {"banana": 3, "oboe": 3}.get(word, 0)\ndef initials(words):\n    return "iu"\n',
    MARKUP: f"# </script>{MARKUP}\n" + RIGHT.replace("return found", f"return {MARKUP!r}"),
}
BAS, CLEO, DAAN, ELS = "Bas Banaan", "Cleo Citroen", "Daan Druif", "Els Eik"
ABSENT = "Hanne Hazel"


class Exam(NamedTuple):
    home: Path

    @property
    def course(self):
        return self.home / "course"

    @property
    def out(self):
        return self.home / "out"

    @classmethod
    def set_up(cls, home):
        make_course(home / "course", RIGHT, STATEMENT, CHECKS, 0.5)
        return cls(home).hand_in(WORK)

    def hand_in(self, work):
        """As Moodle's zip, with its worksheet."""
        numbers = {name: number for number, name in enumerate([*work, ABSENT], 11)}
        write_zip(self.home, {moodle(name, numbers[name]): code for name, code in work.items()})
        rows = "".join(f"Participant {number},{name},,20\n" for name, number in numbers.items())
        write_files(self.home, {"roster.csv": f"Identifier,Full name,Grade,Maximum grade\n{rows}"})
        return self

    def grade(self, *options):
        roster = ("--roster", self.home / "roster.csv", "--keep-guesses")
        return grade(self.course, self.home / "download.zip", self.out, *roster, *options)

    def copy(self, home):
        return Exam(shutil.copytree(self.home, home))

    def laptop(self, folder):
        """A copy of the output folder alone, on a machine that has no download and no course."""
        shutil.copytree(self.out, folder)
        run = folder / ".grader-run.json"
        run.write_text(run.read_text().replace(self.home.name, "elsewhere"))
        return folder

    def sit(self, marker="Ann", folder=None, share=None):
        course = None if folder else find_course(self.course)
        return Sitting(
            MarkingDesk(folder or self.out, Seat(marker, Words("en"), share or Share(), course))
        )


class Sitting(NamedTuple):
    desk: MarkingDesk

    def ids(self, *students):
        return [id_of(self.desk.pile.by_name["01_task", student]) for student in students]

    def do(self, step, *students, seen=None, **fields):
        """Gives the action's id."""
        self.desk.catch_up()
        seen = len(self.desk.journal.actions) if seen is None else seen
        asked = {"do": step, "pieces": self.ids(*students), "seen": seen, **fields}
        action = self.desk.record(changes_for(self.desk, asked))
        return action and action.id

    def item(self, points, words, *students, name=None, target=""):
        """Adds an item and gives it to these students, or changes the one with this id."""
        item = {"words": words, "points": points, "exercise": "01_task", "target": target}
        self.do("define", *students, name=name, item=item)
        return name or self.desk.journal.subjects("item")[-1][1]

    def merge(self, other):
        return str(self.desk.merge(list(other.desk.journal.actions.values()), "other"))


def uploaded(done):
    return {row["Full name"]: row["Grade"] for row in done.table("gradebook.csv")}


@contextlib.contextmanager
def serving(folder, *options):
    """The command's process, with its `address`. It is stopped as by Ctrl-C."""
    command = [*COMMAND, "mark", str(folder), "--unconfined", *options]
    # A shell has its background jobs ignore Ctrl-C.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        signal.signal(signal.SIGINT, usual)
        try:
            process.address = re.search(r"http\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.said = process.stdout.read()
