import ast

import pytest

from grader.recorder.mutants.mutants import mutants_of


def changed_lines(source):
    return {line for mutant in mutants_of(source) for line in mutant.after}


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        ("x = a < b", "x = a <= b"),
        ("x = 0 < a < b", "x = 0 < a > b"),
        ("x = a and b", "x = b"),
        ("x = not a", "x = a"),
        ("x = c - a * b", "x = c - (a + b)"),
        ("x += 1", "x -= 1"),
        ("x = range(0, n)", "x = range(-1, n)"),
        ("x = 2.5", "x = 2.75"),
        ("x = sorted(a)", "x = list(a)"),
        ("x = max(a)", "x = min(a)"),
        ("x = a.lower()", "x = a"),
        ("x = [a for a in b if a]", "x = [a for a in b if True]"),
        ("x.append(1)", "pass"),
        ('x = "één" + a  # twee', 'x = "één" - a  # twee'),
        ('x = f"{a:.2f} m"', 'x = f"{a:.3f} m"'),
        ('x = f"{a:.2f} m"', 'x = f"{a:.2f}X m"'),
        ("x = f\"{'a' if b > c else 'd'}\"", "x = f\"{'a' if b >= c else 'd'}\""),
    ],
)
def test_a_slip_is_written_in_the_authors_own_line(line, slip):
    assert slip in changed_lines(line + "\n")


def test_what_cannot_be_graded_is_left_alone():
    source = '''
def f(a: list[int]) -> tuple[int, ...]:
    """Words."""
    raise ValueError("words" + a)

plt.show()
text = json.dumps(a, indent=2)

if __name__ == "__main__":
    pass
'''
    assert changed_lines(source) == {"pass"}


def test_mutants_compile_and_differ_from_each_other_and_the_reference():
    source = "class A:\n    def f(self, a):\n        return (a +\n            1 if a else 0)\n"

    mutants = mutants_of(source)

    meanings = {ast.dump(ast.parse(text)) for text in (source, *(one.source for one in mutants))}
    assert len(meanings) == len(mutants) + 1 > 5
    assert {mutant.scope for mutant in mutants} == {"A.f"}
