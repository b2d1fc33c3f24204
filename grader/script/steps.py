"""What a script can have a program do."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.script.values import show

MAIN_MODULE, IMPORTED_MODULE = "__main__", "submission"


class Call(NamedTuple):
    """Call a function of the program with these values."""

    name: str
    arguments: Sequence[object]


class Evaluate(NamedTuple):
    """Python source: an expression, whose value is reported, or statements."""

    source: str
    into: str = ""
    """A variable that keeps the value for later steps."""


class Execute(NamedTuple):
    """Python source whose value does not count."""

    source: str


class Seed(NamedTuple):
    """Seed the `random` module."""

    number: int


class Today(NamedTuple):
    """Set the clock, for the rest of the script."""

    moment: str
    """In ISO form: a day, which stands for its noon, or a day with a time."""


class Write(NamedTuple):
    """Put a file in the working folder."""

    name: str
    text: str


class Edit(NamedTuple):
    """Put this text in the place of one of the program's files."""

    file: str
    source: str
    loads: bool
    """Whether its functions and classes are then loaded, as at the start of a request."""


class Run(NamedTuple):
    """Run the whole program, with this text as its input."""

    typed: str
    arguments: Sequence[str] = ()
    module: str = MAIN_MODULE
    ends: bool = True
    """Whether the program then ends, as under `python`. If not, later steps go on in it."""


class Begin(NamedTuple):
    """Run the whole program up to its first question. The worker then waits for a `Type`."""


class Type(NamedTuple):
    """Answer the question that a program waits at, and let it run up to its next."""

    line: str | None
    """None ends the input."""


class Collect(NamedTuple):
    """List the tests that pytest finds in these files."""

    files: Sequence[str]
    today: str = ""
    """The moment at which the clock stands, as in `Today`. Empty for the real time."""


class Test(NamedTuple):
    """Have pytest run one test."""

    file: str
    name: str
    """Without its parameters."""
    variant: int
    """Which of the tests of this name it is."""
    position: int
    """Among all tests, in the order in which pytest runs them."""
    matchers: Sequence[str] | None = ("_ANY",)
    """The classes whose objects may equal anything, since they do so with the reference.
    None, while recording, has the worker report them, with the lines of the test that ran."""
    today: str = ""
    """As in `Collect`."""


Step = Call | Evaluate | Execute | Seed | Today | Write | Edit | Run | Begin | Type | Collect | Test


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def file_of(module: str) -> str:
    return module.replace(".", "/") + ".py"


def run_with(lines: Iterable[object]) -> Run:
    return Run("".join(f"{line}\n" for line in lines))


def source_of(step: Step) -> str:
    """What to type in Python to take this step. Running the program has no such form."""
    match step:
        case Call(name, arguments):
            return f"{name}({', '.join(map(show, arguments))})"
        case Evaluate(source, into) if into:
            return f"{into} = {source}"
        case Evaluate(source) | Execute(source):
            return source
        case Seed(number):
            return f"import random; random.seed({number})"
        case Today(moment):
            return f"# today={moment}"
        case Write(name, text) if any("\udc80" <= letter <= "\udcff" for letter in text):
            content = text.encode(errors="surrogateescape")  # It is no UTF-8.
            return f"with open({name!r}, 'wb') as f: f.write({content!r})"
        case Write(name, text):
            return f"with open({name!r}, 'w') as f: f.write({text!r})"
        case Test(file, name):
            return f"{file}::{name}"
    return ""
