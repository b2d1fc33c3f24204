"""What a `checks.py` says about the inputs that are inferred for one target."""

import copy

from grader.course import loading
from grader.course.declarations import Declarations
from grader.course.model import SourceFile
from grader.judge.outline import Outline
from grader.recorder.inputs.forms.base import InputForm, Played


class Directions:
    """Raises CourseError for a mistake in that file."""

    def __init__(self, target: str, source: SourceFile | None, outline: Outline) -> None:
        declared = loading.load(source) if source else Declarations()
        checks = (
            check for check in declared.checks if outline.name_of(check.target or "") == target
        )
        self.path = source.path if source else ""
        self.raises = {kind for check in checks for kind in check.raises}
        """The exceptions that count as answers."""
        self.assumptions = [
            assumption
            for assumption in declared.assumptions
            if outline.name_of(assumption.target) == target
        ]

    def allow(self, played: Played, form: InputForm) -> bool:
        """Whether the input meets each of the author's conditions."""
        for declared in self.assumptions:
            try:
                if declared.condition and not form.arguments:
                    raise TypeError("a condition needs arguments; for a class, write a `scenario`")
                if declared.condition and form.arguments:
                    if not declared.condition(*copy.deepcopy(form.arguments(played))):
                        return False
            except Exception as error:
                raise loading.fault_in(self.path, error, declared.line) from error
        return True
