"""What a `checks.py` says about the inputs that are inferred for one target."""

import copy

from grader.course import loading
from grader.course.declarations import Declarations
from grader.course.model import SourceFile
from grader.judge.outline import Outline
from grader.search.inputs.forms.base import InputForm
from grader.search.inputs.positions import Input


class Directions:
    """Raises CourseError for a mistake in that file."""

    def __init__(self, target: str, source: SourceFile | None, outline: Outline) -> None:
        declared = loading.load(source) if source else Declarations()
        checks = (one for one in declared.checks if outline.name_of(one.target or "") == target)
        self.path = source.path if source else ""
        self.raises = {kind for one in checks for kind in one.raises}
        """The exceptions that count as answers."""
        self.assumptions = [
            one for one in declared.assumptions if outline.name_of(one.target) == target
        ]
        self.conditions = [one for one in self.assumptions if one.condition]

    def allow(self, values: Input, form: InputForm) -> bool:
        """Whether the input meets each of the author's conditions."""
        for declared in self.conditions:
            assert declared.condition
            try:
                if not form.arguments:
                    raise TypeError("a condition needs arguments; for a class, write a `scenario`")
                if not declared.condition(*copy.deepcopy(form.arguments(values))):
                    return False
            except Exception as error:
                raise loading.fault_in(self.path, error, declared.line) from error
        return True
