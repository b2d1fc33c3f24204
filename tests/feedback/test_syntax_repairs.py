import pytest

from grader.feedback.repair.syntax import broken_parts, mended

RIGHT = """def sign(n, names):
    if n >= 0 and n != 1:
        print("plus", len(names))
    elif n == -1:
        n += 1
    else:
        return [n / 2, 2 * n]
    return names[0]
"""


@pytest.mark.parametrize(
    "slips",
    [
        {"names):\n    if": "names)\n    if", "else:": "else", "-1:": "-1;"},
        {"elif": "else if", "==": "="},
        {"n == -1:": "n = -1"},
        {">=": "=>", "and": "&&"},
        {"len(names))": "len(names)"},
        {"names[0]": "names[0", "else:": "else"},
        {"names[0]": "names[0])", "else:": "else"},
        {'"plus"': "“plus”", "def": "Def"},
        {'"plus",': '"plus"'},
        {'print("plus", len(names))': 'print "plus", len(names)'},
        {"n += 1": "n++", "2 * n": "2n", "n / 2": "n : 2"},
        {"    else:": "     else:", "        n += 1": "    n += 1"},
        {"        n += 1": "\tn += 1"},
    ],
    ids=str,
)
def test_a_few_slips_are_undone(slips):
    source = RIGHT
    for right, wrong in slips.items():
        source = source.replace(right, wrong)
    assert RIGHT in mended(source)


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("def a():\n    for x in\n\n\ndef b():\n    return 1\n", [(1, 2, "a")]),
        ("def a():\n    # to do\n\ndef b():\n    return 1\n", [(1, 1, "a")]),
        ("def b():\n    return 1\ndef a():\n    return max(1,\n", [(3, 4, "a")]),
        ("class A:\n    def b(self):\n        pass\n    def c(self):\n        if\n", [(4, 5, "c")]),
        ("x = 1\nwhile x <\n    x += 1\nprint(x)\n", [(2, 3, "")]),
        ("I ran out of time\n" * 9, []),
        (RIGHT, []),
    ],
)
def test_what_is_unfinished_is_the_function_around_the_error(source, parts):
    assert broken_parts(source) == parts


@pytest.mark.parametrize(
    "source", ["x = [" + "(1, 'a') " * 50_000, "if x\n" * 100_000, "\0"], ids=len
)
def test_what_is_huge_or_no_code_is_given_up(source):
    assert mended(source) == []
