"""`forbids("recursion")`: a function that calls itself, and not one that calls a namesake."""

import textwrap

import pytest
from harness import check, diagnoses, make_course

NODE = """
class Node:
    def __init__(self, rest=None):
        self.rest = rest
    def size(self):
{}
"""
LOOP = """
count, node = 0, self
while node is not None:
    count, node = count + 1, node.rest
return count
"""
STATEMENT = "```pycon\n>>> Node(Node(Node())).size()\n3\n```\n"


def node(size, more=""):
    return NODE.format(textwrap.indent(size.strip(), " " * 8)).lstrip() + more


WALK = "def size(self):\n" + textwrap.indent(LOOP, "    ")
RECURSIVE = {
    "through another object": node("return 1 + (self.rest.size() if self.rest else 0)"),
    "through its class": node("return 1 + (Node.size(self.rest) if self.rest else 0)"),
    "through a built-in": node("return 1 + sum(map(Node.size, filter(None, [self.rest])))"),
    "through an operator": node(
        "return len(self)",
        "    def __len__(self):\n        return 1 if self.rest is None else 1 + len(self.rest)\n",
    ),
    "in a lambda": node(
        "count = lambda node: 1 + count(node.rest) if node else 0\nreturn count(self)"
    ),
    "in an inner function that is passed along": node(
        "def count(again, node):\n    return 1 + again(again, node.rest) if node else 0\nreturn count(count, self)"
    ),
    "through a helper": node(
        "return 1 + count(self.rest)", "def count(node):\n    return node.size() if node else 0\n"
    ),
}
NOT_RECURSIVE = {
    "a namesake in another class": node(
        "return Walker(self.rest).size()",
        "class Walker:\n    def __init__(self, rest):\n        self.rest = rest\n"
        + textwrap.indent(WALK, "    "),
    ),
    "a function of the same name": node("return size(self)", WALK),
    "a built-in of the same name": node(
        "self.items = []\nself.append(1)\nself.sum()" + LOOP,
        "    def append(self, x):\n        self.items.append(x)\n"
        "    def sum(self):\n        return sum(self.items)\n",
    ),
    "one decorator twice": (
        "def logged(f):\n    def wrapper(x):\n        return f(x)\n    return wrapper\n"
        + node("return outer(self)", "@logged\ndef outer(x):\n    return size(x)\n@logged\n" + WALK)
    ),
}


@pytest.fixture(scope="module", params=["", ', target="Node"'])
def course(request, tmp_path_factory):
    checks = f'exercise = Exercise()\nexercise.examples("Node")\nexercise.forbids("recursion"{request.param})'
    return make_course(tmp_path_factory.mktemp("course"), node(LOOP), STATEMENT, checks)


@pytest.mark.parametrize("way", RECURSIVE)
def test_recursion_is_refused_at_its_line(course, way):
    result = check(RECURSIVE[way], course=course)

    assert diagnoses(result) == ["forbidden-construct"]
    assert "1 +" in RECURSIVE[way].splitlines()[result.causes[0].line - 1]


@pytest.mark.parametrize("way", NOT_RECURSIVE)
def test_a_call_of_a_namesake_is_no_recursion(course, way):
    assert check(NOT_RECURSIVE[way], course=course).status == "passed"


@pytest.mark.parametrize(
    "unused",
    [
        "    def a(self):\n        self.b()\n    def b(self):\n        self.a()\n",
        "    def a(self):\n        def inner():\n            inner()\n",
    ],
)
def test_what_the_text_shows_is_refused_also_where_no_case_runs_it(course, unused):
    assert diagnoses(check(node(LOOP, unused), course=course)) == ["forbidden-construct"]


def test_recursion_is_found_in_the_one_case_of_many_that_has_it(tmp_path):
    checks = """
        exercise = Exercise()
        exercise.agrees_with_reference("f", always=[(n,) for n in range(100)])
        exercise.forbids("recursion")
        """
    course = make_course(
        tmp_path, "def f(n):\n    return n\n", "```pycon\n>>> f(1)\n1\n```\n", checks
    )
    source = "def f(n):\n    return sum(map(f, [40, 1])) if n == 41 else n\n"

    assert diagnoses(check(source, course=course)) == ["forbidden-construct"]
