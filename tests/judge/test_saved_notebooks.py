"""A notebook prints here what it printed in real Jupyter.

`notebooks/habits.ipynb` was run and saved by nbconvert with IPython 9.19 and ipywidgets 8.1, and
`habits.py` is its export. The files end in `.txt` to keep linters off. To renew them, without that:

    jupyter nbconvert --to notebook --execute --inplace --allow-errors habits.ipynb
    jupyter nbconvert --to python habits.ipynb
"""

import json
from pathlib import Path

import pytest
from harness import check, make_course

SAVED = Path(__file__).with_name("notebooks")


def marked(outputs):
    text = "".join("".join(output.get("text", "")) for output in outputs)
    return [line for line in text.split("\n") if line.startswith("=>")]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    cells = json.loads((SAVED / "habits.ipynb.txt").read_text("utf-8"))["cells"]
    printed = "\n".join(line for cell in cells for line in marked(cell.get("outputs", ())))
    assert printed.count("\n") > 30
    checks = 'exercise = Exercise()\nexercise.examples("main")'
    root = tmp_path_factory.mktemp("habits")
    return make_course(root, f"print({printed!r})", f"```console\n{printed}\n```", checks)


@pytest.mark.parametrize("file", ["habits.ipynb.txt", "habits.py.txt"])
def test_it_prints_what_jupyter_printed(course, file):
    work = {"task.py": SAVED / file, "tools.py": SAVED / "tools.py.txt"}

    result = check({name: path.read_bytes() for name, path in work.items()}, course=course)

    assert [cause.message for cause in result.causes] == []
    assert result.status == "passed"
