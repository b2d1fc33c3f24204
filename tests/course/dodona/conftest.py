import json

import pytest
from harness import check, write_files


@pytest.fixture
def exercise(tmp_path):
    """Writes the exercise `unit/task`, and gives a function from a solution to its result."""

    def make(files, **evaluation):
        config = {"description": {"names": {"en": "A task"}}, "evaluation": evaluation}
        (tmp_path / ".git").mkdir(exist_ok=True)
        write_files(tmp_path / "unit" / "task", {"config.json": json.dumps(config), **files})
        return lambda source: check(source, "unit/task", tmp_path)

    return make
