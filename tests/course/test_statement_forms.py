"""Whatever looks like an example is checked, or its line is named."""

import pytest
from harness import check, examples_only, make_course

from grader.course.errors import CourseError
from grader.course.model import SourceFile
from grader.course.native.statement import read_examples
from grader.judge.outline import Outline
from grader.recorder.examples.lookalikes import require_checked

HEAD = "# Greet\n\n"
"""Each form begins on line 3."""
REFERENCE = """
def greet(name): return 'Hi ' + name
def days(): return 7
class Cup:
    def fill(self, amount): return amount
print(greet(input('Your name: ')))
"""


def example(form):
    return (
        HEAD + form.replace("CALL", 'greet("Al")').replace("ANSWER", "'Hi Al'") + "\n\nThe end.\n"
    )


CHECKED = {
    "pycon": "```pycon\n>>> CALL\nANSWER\n```",
    "capitals": "```PYCON\n>>> CALL\nANSWER\n```",
    "no name": "```\n>>> CALL\nANSWER\n```",
    "python3": "``` python3\n>>> CALL\nANSWER\n```",
    "text": "```text\n>>> CALL\nANSWER\n```",
    "shell": "```shell\n>>> CALL\nANSWER\n```",
    "console": "```console\n>>> CALL\nANSWER\n```",
    "tildes": "~~~~python\n>>> CALL\nANSWER\n~~~~",
    "pandoc": "``` {.python .numberLines}\n>>> CALL\nANSWER\n```",
    "myst": "```{code-block} pycon\n>>> CALL\nANSWER\n```",
    "title": '```pycon title="Try it"\n>>> CALL\nANSWER\n```',
    "in a bullet": "- ```pycon\n  >>> CALL\n  ANSWER\n  ```",
    "in a numbered list": "1. Try:\n\n    ```pycon\n    >>> CALL\n    ANSWER\n    ```",
    "in a quotation": "> ```pycon\n> >>> CALL\n> ANSWER\n> ```",
    "in an admonition": "!!! example\n\n        ```pycon\n        >>> CALL\n        ANSWER\n        ```",
    "after a tab": "\t```pycon\n\t>>> CALL\n\tANSWER\n\t```",
    "under a tag": "<details><summary>Example</summary>\n```pycon\n>>> CALL\nANSWER\n```\n</details>",
    "indented inside": "```pycon\n   >>> CALL\n   ANSWER\n```",
    "zero-width space": "```\n\u200b>>> CALL\n\u200bANSWER\n```",
    "zero-width space before the fence": "\u200b```pycon\n>>> CALL\nANSWER\n```",
    "mark after the prompt": "```console\n\ufeff>>> \u2060CALL\nANSWER\n```",
    "no-break space": "```pycon\n>>>\xa0CALL\n'Hi\xa0Al'\n```",
    "narrow space": "```pycon\n\u202f>>>\u202fCALL\n\u202fANSWER\n```",
    "tab after the prompt": "```pycon\n>>>\tCALL\nANSWER\n```",
    "jupyter": "```python\nIn [1]: CALL\nOut[1]: ANSWER\n```",
    "ipython": "```ipython\nIn [1]: name = 'Al'\n\nIn [2]: CALL\n   ...: \nOut[2]: ANSWER\n```",
    "jupyter not run": "```console\nIn [ ]: CALL\nANSWER\n```",
}

NAMED = {
    "bare": (3, ">>> CALL\nANSWER"),
    "under a label": (4, "Example:\n>>> CALL\nANSWER"),
    "after a label": (3, "Example: >>> CALL\nANSWER"),
    "after a bold label": (3, "**Voorbeeld 1** >>> CALL"),
    "a name after a label": (3, "Example: >>> hours\n168"),
    "in a sentence": (3, "Type `>>> CALL` to get `ANSWER`."),
    "prompt as code": (3, "`>>>` `CALL`"),
    "bold prompt": (3, "**>>>** CALL"),
    "heading": (3, "## >>> CALL"),
    "bullet": (3, "- >>> CALL\n  ANSWER"),
    "bullet with a name": (3, "* `>>> hours`"),
    "word's bullet": (3, "•\t>>> 2 + hours"),
    "number": (3, "1) >>> CALL"),
    "letter": (3, "a. >>> hours"),
    "task list": (3, "- [ ] >>> hours"),
    "quotation": (3, "> >>> CALL\n> ANSWER"),
    "table": (5, "| Call | Answer |\n|---|---|\n| `>>> hours` | `168` |"),
    "html table": (3, "<table><tr><td>&gt;&gt;&gt; CALL</td></tr></table>"),
    "indented": (3, "    >>> CALL\n    ANSWER"),
    "restructured text": (5, ".. code-block:: pycon\n\n   >>> CALL\n   ANSWER"),
    "pre": (3, "<pre>>>> CALL\nANSWER</pre>"),
    "pre with a name": (3, "<pre><code>&gt;&gt;&gt; hours\n168</code></pre>"),
    "highlighted": (3, '<pre><span class="gp">&#62;&#62;&#62; </span><span>greet</span>(1)</pre>'),
    "line breaks": (3, "Example<br>>>> CALL<br>ANSWER"),
    "zero-width space": (3, "\u200b>>> hours"),
    "between the signs": (3, ">\u200b>\u200b> CALL"),
    "no-break spaces": (3, "\xa0\xa0>>>\xa0CALL"),
    "word": (3, "\\>\\>\\> greet(\\\"Al\\\")\n\n\\'Hi Al\\'"),
    "word's quotes": (3, "\\>\\>\\> greet(“Al”)\\\n‘Hi Al’"),
    "autocorrected": (3, "»> CALL"),
    "guillemets": (3, "»» CALL"),
    "full width": (3, "＞＞＞ CALL"),
    "spaced": (3, "> > > CALL"),
    "two signs": (3, ">> CALL"),
    "no space": (3, ">>>CALL"),
    "jupyter": (3, "In [1]: CALL\nOut[1]: ANSWER"),
    "jupyter escaped": (3, "In \\[1\\]:\n\nCALL"),
    "jupyterlab": (4, "```python\n[1]: CALL\n[1]: ANSWER\n```"),
    "jupyter's output alone": (5, "```python\nCALL\nOut[3]: ANSWER\n```"),
    "escaped in a fence": (4, "```python\n\\>\\>\\> CALL\nANSWER\n```"),
    "entities in a fence": (4, "```\n&gt;&gt;&gt; CALL\nANSWER\n```"),
    "entities in pycon": (4, "```pycon\n&gt;&gt;&gt; CALL\nANSWER\n```"),
    "label in a fence": (4, "```text\nExample: >>> CALL\n```"),
    "comment in a fence": (4, "```python\n# >>> CALL\n# ANSWER\n```"),
    "mistyped in a fence": (4, "```python\n>> CALL\nANSWER\n```"),
    "no space in a fence": (4, "```pycon\n>>>CALL\nANSWER\n```"),
    "prose in a fence": (4, "```pycon\nTry this:\n>>> CALL\nANSWER\n```"),
    "fence of quotes": (3, "'''console\nYour name: Al\n'''"),
    "fence of two marks": (3, "``console\nYour name: Al\n``"),
    "fence after a label": (3, "Example: ```console\nYour name: Al"),
    "escaped fence": (3, "\\`\\`\\`console\nYour name: Al\n\\`\\`\\`"),
    "misspelled fence": (3, "```consol\nYour name: Al\n```"),
    "never closed": (3, "```pycon\n>>> CALL\nANSWER"),
    "arrow": (3, "`CALL` → `ANSWER`"),
    "in words": (3, "Zo geeft `CALL` als resultaat `ANSWER`."),
    "word's quotes without a prompt": (3, "greet(“Al”) gives ‘Hi Al’"),
    "table of calls": (5, "| Call | Answer |\n|---|---|\n| `CALL` | `ANSWER` |"),
    "assert": (4, "```python\nassert CALL == ANSWER\n```"),
    "comment as answer": (4, "```python\nprint(CALL)  # Hi Al\n```"),
    "output apart": (4, "```python\nprint(CALL)\n```\n\nOutput:\n\n```\nHi Al\n```"),
    "answer on the next line": (3, "    CALL\n    ANSWER"),
    "run in a plain fence": (4, "```text\nYour name: Al\nHi Al\n```"),
    "after a dash": (3, "Voorbeeld – >>> hours"),
    "jupyter without colons": (3, "In [1] CALL"),
    "on the fence's line": (3, "``` >>> CALL\nANSWER\n```"),
    "answer in words": (3, "`CALL` returns a greeting for Al."),
    "command with its output": (4, "```shell\n$ python task.py Al\nHi Al\n```"),
    "run in pre": (3, "<pre>Your name: <b>Al</b>\nHi Al</pre>"),
    "table of runs": (3, "| Invoer | Uitvoer |\n|---|---|\n| Al | Hi Al |"),
    "run indented": (3, "    Your name: Al\n    Hi Al"),
    "typed lines apart": (6, "**Invoer:**\n\n```\nAl\n```\n**Uitvoer:**\n```\nHi Al\n```"),
    "typed lines indented": (5, "### Voorbeeldinvoer 1\n\n    Al\n\n### Uitvoer\n\n    Hi Al"),
    "typed line after a label": (3, "**Invoer:** Al\n\n**Uitvoer:** Hi Al"),
    "table with expected output": (3, "| Input | Expected output |\n|---|---|\n| Al | Hi Al |"),
    "question in lower case": (4, "```\nyour name: Al\nHi Al\n```"),
    "another arrow": (3, "CALL ➞ ANSWER"),
    "word's arrow": (3, "CALL \uf0e0 ANSWER"),
    "word's capital": (3, "Greet('Al') --> Hi Al"),
    "word's table": (3, "CALL\tHi Al"),
    "latex": (3, "$CALL \\to ANSWER$"),
    "spaces in the call": (3, "greet ( 'Al' ) -> ANSWER"),
    "table without quotes": (3, "| CALL | Hi Al |"),
    "verb at the end": (3, "De aanroep `CALL` moet de tekst `Hi Al` opleveren."),
    "no arguments": (3, "`days()` geeft `7`."),
    "a variable as argument": (5, "```python\nname = 'Al'\ngreet(name)  # ANSWER\n```"),
    "a method": (5, "```python\ncup = Cup()\ncup.fill(3)  # 3\n```"),
    "comment after a bare call": (4, "```python\nCALL  # Hi Al\n```"),
    "comment under it": (4, "```python\nCALL\n# Hi Al\n```"),
    "printed a line later": (4, "```python\ntext = CALL\nprint(text)  # Hi Al\n```"),
    "output without a label": (4, "```python\nprint(CALL)\n```\n```\nHi Al\n```"),
    "notebook saved as markdown": (4, "```python\nprint(CALL)\n```\n\n    Hi Al"),
    "one sign above an unquoted answer": (3, "> CALL\n> Hi Al"),
    "one sign in a fence": (4, "```\n> CALL\nHi Al\n```"),
    "parameter after a label": (3, '**Input:** name = "Al"\n\n**Output:** "Hi Al"'),
    "labels on one line": (3, "Invoer: name='Al' → Uitvoer: Hi Al"),
    "table of parameters": (5, "| `name` | Result |\n|---|---|\n| Al | Hi Al |"),
    "unittest": (4, "```python\nself.assertEqual(CALL, ANSWER)\n```"),
}

NO_EXAMPLE = [
    "Lines that begin with `>>>` are typed. After <code>&gt;&gt;&gt;</code> comes code.",
    "`>>>` is Python's prompt.",
    "> > A quotation in a quotation (by Al).",
    "Shift with `n >> len(bits)`, and see [1].\n\n[1]: https://example.org/a_(b)",
    "Write `greet(name)`, which gives 1 text. Ask `Your name: ` first.",
    "```python\ndef greet(name):\n    ...\n```",
    "Use it so:\n\n```python\nif CALL:  # then greet\n    print(CALL)\n```\n\n1. Then go on.",
    "Try `CALL`\n\n- and see [the guide](guide.md).",
    "- `Your name: ` is asked before all else, at the prompt (>>>).",
    "```python\ndef greet(name='Al') -> str:\n    ...\n```",
    "`days()` geeft 7 dagen, en `greet(name)` geeft `None` als er geen naam is.",
    "Try `CALL`, and see what happens.",
    "### Invoer\n\nEen naam.\n\n### Uitvoer\n\nEen groet.",
    "Invoer: een naam\nUitvoer: een groet",
    "| Parameter | Meaning |\n|---|---|\n| name | Who is greeted |",
    "| name | Greeting |\n|---|---|\n| 1-9 letters | 4 euros |",
    "```python\nCALL\ndays()\n```",
    "```java\nint half = n >>> 1;\n```",
    "```bash\n$ python task.py\n```",
    "```pycon unchecked\n>>> CALL\nANSWER\n```",
    "```text unchecked\nYour name: Al\nCALL -> ANSWER\n```",
]


@pytest.mark.parametrize("form", CHECKED)
def test_an_example_in_a_fence_is_checked(form):
    text = example(CHECKED[form])

    ((*_, found),), _ = read_examples(text, "README.md")

    assert (found.source, found.want) == ('greet("Al")', "'Hi Al'\n")
    assert "greet" in text.split("\n")[found.line - 1]


@pytest.mark.parametrize("form", NAMED)
def test_the_line_of_any_other_is_named(form):
    line, text = NAMED[form][0], example(NAMED[form][1])

    with pytest.raises(CourseError) as refusal:
        read_examples(text, "README.md")
        require_checked(SourceFile("README.md", text), Outline(REFERENCE), [])

    assert refusal.value.line == line
    assert refusal.value.worded("nl") != refusal.value.worded("en")


@pytest.mark.parametrize("form", NO_EXAMPLE)
def test_what_is_no_example_is_left_alone(form):
    text = example(form)

    assert read_examples(text, "README.md") == ([], [])
    assert require_checked(SourceFile("README.md", text), Outline(REFERENCE), []) == []


@pytest.mark.parametrize(
    ("form", "line"),
    [("```pycon\n>>> greet(“Al”)\nANSWER\n```", 4), ("```pycon\n>>> CALL\n‘Hi Al’\n```", 4), ("`CALL` → `ANSWER`\n```console\nYour name: Al\nHi Al\n```", 3)],
)  # fmt: skip
def test_build_names_the_line_too(tmp_path, form, line):
    with pytest.raises(CourseError) as refusal:
        check(REFERENCE, course=make_course(tmp_path, REFERENCE, example(form)))

    assert (refusal.value.path.name, refusal.value.line) == ("README.md", line)


TOTAL = "def total(numbers, start=0):\n    return start + sum(numbers)\n"
FENCED = "\n\n```pycon\n>>> total([1, 2])\n3\n```\n"


@pytest.mark.parametrize(
    ("form", "counts"),
    [
        ("Zo geeft `total([-5,2])` als resultaat `-3`, en niet 7.", True),
        ("Input: numbers = [-5, 2], start = 1\nOutput: -2", True),
        ("| numbers | total |\n|---|---|\n| [4] | 4 |\n| [-5, 2] | -3 |", True),
        ("> total([-5, 2])\n> -3", True),
        ("`total([-5, 2])` gives 3 in the program that you are to mend, but -3 is right.", False),
    ],
)
def test_a_call_with_the_references_answer_counts_as_an_example(tmp_path, form, counts):
    course = make_course(tmp_path, TOTAL, form + FENCED, examples_only("total"))
    only_positive = "def total(xs, first=0):\n    return abs(first + sum(xs))\n"

    assert check(only_positive.replace("abs", ""), course=course).score == 1
    assert check(only_positive, course=course).score == (0 if counts else 1)


def test_so_does_a_run_in_a_plain_block(tmp_path):
    double = "print(2 * int(input('Number: ')))\n"
    statement = "```console\nNumber: 4\n8\n```\n```\nNumber: -4\n-8\n```\n```\nNumber: 5\n```\n"
    course = make_course(tmp_path, double, statement, examples_only("main"))

    assert check(double, course=course).score == 1
    assert check("print(2 * abs(int(input('Number: '))))", course=course).score == 0
