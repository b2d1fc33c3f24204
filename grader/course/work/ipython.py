"""One cell as plain Python, line for line, by the rules of IPython's `inputtransformer2`.

IPython itself is not used: it takes longer to import than a whole check, and it moves lines.
"""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from grader.script.observations import Place
from grader.script.requests import SyntaxProblem

_AROUND_PYTHON = ("time", "prun", "capture")
"""Under these magics stands Python that runs as it otherwise would."""
_AROUND_OTHER_TEXT = """
    ! bash cmd file HTML html javascript js latex markdown perl ruby sh shell sql SVG svg sx system
    writefile
""".split()
_WITHOUT_PERCENT = """
    autoreload cat cd clear conda cp dir env history load load_ext ls lsmagic matplotlib mkdir mv
    pinfo pip prun pwd pylab reload_ext reset rm run time timeit who whos
""".split()
"""The magics that people type bare. IPython takes those in a cell of one line."""
_PYLAB = "from pylab import *; import numpy as np, matplotlib.pyplot as plt"

# Patterns are compiled on first use, since most checks meet no notebook.
_COMMENTS = r"(?:[ \t]*(?:#.*)?\n)*"
_CELL_MAGIC = _COMMENTS + r"[ \t]*%%(\w+\b(?!\?)|!)(.*)"  # Colab allows comments above it.
_PROMPT = r"(?m)^[ \t]*(?:>>>[ \t]?|(?:\[(?:nav|ins)\] )?In \[\d*\]: ?)"
_PASTED_FROM_IPYTHON = r"(?:[ \t]*\n)*(?:.*\n)?[ \t]*(?:In \[\d*\]|\.{3,}):"
_CONTINUATION = r"^[ \t]*\.{3,}(?:: ?|[ \t]|$)"
_ESCAPED = r"""(?x)(?P<indent>[ \t]*)
    (?P<target>(?:[^=\n\#'"(\[{!%]|\[[^\]\n]*\]|\([^)\n]*\))+=[ \t]*(?=![^=]|%[^\W\d]))?
    (?P<command>(?:[!%?]|[,;/][\w.]+(?![^ \n])|(?=(?:pip3?|conda)[ \t]+(?:un)?install\b))
        (?:.*\\\n)*.*)"""
# What decides where a statement ends, and whether it asks for help.
_TOKEN = r"""(?xs)\#[^\n]*
      | ('''|\"\"\")(?:\\.|[^\\])*?(?:\1|\\?\Z) | (['"])(?:\\.|(?!\2)[^\\\n])*\2?
      | \\\n | [()\[\]{}] | (?P<end>\n(?P<definition>(?=def[ ]|class[ ]))?)
      | (?P<help>(?<=[\w*\]])\?\??(?![^\n]))"""


class Translation(NamedTuple):
    python: str
    problem: SyntaxProblem | None = None
    """Why it cannot be run. The place is a line of the cell."""
    magic: str = ""
    """The cell magic that is that problem, if one is."""
    file: str = ""
    """The module that `%%writefile` makes of it."""
    appends: bool = False


def translate(cell: str, own_file: str) -> Translation | None:
    """None for a cell in another language. `own_file` is the notebook's name as Python."""
    # Python can read `In [1]: x = 3`, as an annotation. Elsewhere a prompt may be in a docstring.
    found = _translated(cell, own_file)
    is_in_the_way = found and found.problem and not found.magic and re.search(_PROMPT, cell)
    if is_in_the_way or re.match(_PASTED_FROM_IPYTHON, cell):
        return _translated(re.sub(f"{_PROMPT}|{_CONTINUATION}", "", cell), own_file)
    return found


def statements(code: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Each logical line, and where it is a command of IPython's, the parts of that."""
    at = 0
    while at < len(code):
        end, depth = len(code), 0
        escaped = re.compile(_ESCAPED).match(code, at)
        for token in re.compile(_TOKEN).finditer(code, escaped.end() if escaped else at):
            depth += (token[0] in "([{") - (token[0] in ")]}")
            if token["help"] and depth <= 0:
                escaped = re.match(_ESCAPED, re.sub(r"\S(?s:.*)", "?", code[at : token.end()]))
            if token["end"] and (depth <= 0 or token["definition"] is not None):
                end = token.end()
                break
        yield code[at:end], escaped
        at = end


def problem_in(python: str, flags: int = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT) -> SyntaxProblem | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(python, "<cell>", "exec", flags, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
        line = min(getattr(error, "lineno", None) or 1, python.count("\n") + 1)
        return SyntaxProblem.of(error)._replace(place=Place(line))
    return None


def _translated(code: str, own_file: str) -> Translation | None:
    found = Translation("")
    while not found.file and (magic := re.match(_CELL_MAGIC, code)):
        name, words = magic[1], _words(magic[2])
        line = code.count("\n", 0, magic.end()) + 1
        code = "\n" * (line - 1) + code[magic.end() :]
        if name in ("writefile", "file") and (file := _module_file(words, (".py",))):
            found = found._replace(file=file, appends=not {"-a", "--append"}.isdisjoint(words))
        elif name in _AROUND_OTHER_TEXT:
            return None
        elif name not in _AROUND_PYTHON:
            return Translation("", SyntaxProblem("UsageError", f"%%{name}", Place(line)), name)
    python = "".join(
        _as_python(escaped, own_file) + "\n" * text.count("\n") if escaped else text
        for text, escaped in statements(_with_percent(_unindented(code)))
    )
    return found._replace(python=python, problem=problem_in(python))


def _unindented(code: str) -> str:
    """IPython takes a cell that is indented as a whole."""
    first = re.match(_COMMENTS + r"([ \t]*)", code)
    return re.sub(f"(?m)^{first[1]}", "", code) if first else code


def _with_percent(code: str) -> str:
    """A line that Python can read stays Python, unless it can only be `ls` or the like."""
    bare = re.fullmatch(_COMMENTS + r"((\w+)(.*))\s*", code)
    if not bare or bare[2] not in _WITHOUT_PERCENT:
        return code
    is_command = re.fullmatch(r"(?: +[-/][-/\w]+)* *", bare[3]) or problem_in(code)
    return f"{code[: bare.start(1)]}%{code[bare.start(1) :]}" if is_command else code


def _as_python(escaped: re.Match[str], own_file: str) -> str:
    name, _, rest = escaped["command"].replace("\\\n", " ").partition(" ")
    python = "[]" if escaped["target"] else "pass"
    if name in ("%time", "%prun") and rest.strip()[:1] not in ("", "-"):
        inner = re.match(_ESCAPED, rest.strip())
        python = _as_python(inner, own_file) if inner else rest.strip()
    elif name == "%run":
        python = _running(_words(rest), own_file) or python
    elif name == "%pylab":
        python = _PYLAB
    elif name[0] in ",;/":
        arguments = [rest] if name[0] == ";" else rest.split()
        python = f"{name[1:]}({', '.join(arguments if name[0] == '/' else map(repr, arguments))})"
    return escaped["indent"] + (escaped["target"] or "") + python


def _running(words: list[str], own_file: str) -> str | None:
    """A notebook that writes its own file and runs it has that code in it already."""
    file = _module_file(words, (".py", ".ipynb", ""))
    if not file or file == own_file:
        return None
    shares_names = "-i" in words or any(word.endswith(".ipynb") for word in words)
    return f"get_ipython().run_file({file[:-3].replace('/', '.')!r}, {shares_names})"


def _module_file(words: list[str], suffixes: tuple[str, ...]) -> str | None:
    """The file that a magic names, by its name as Python. Colab's folder is `/content`."""
    path = next((word for word in words if not word.startswith("-")), "").replace("\\", "/")
    named = re.fullmatch(r"(?:\./|/content/)?((?:[\w -]+/)*[\w -][\w .-]*?)(\.[a-z]+|)", path)
    return f"{named[1]}.py" if named and named[2] in suffixes else None


def _words(line: str) -> list[str]:
    """As a shell parts them, but with the backslashes of a path on Windows."""
    words = re.findall(r"""(?:"[^"]*"|'[^']*'|\\ |\S)+""", line)
    return [word.strip("'\"").replace("\\ ", " ") for word in words]
