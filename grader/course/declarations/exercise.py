"""`Exercise`, with which a `checks.py` declares what is graded."""

import inspect
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from grader.course.declarations import (
    AssumptionDeclaration,
    Declaration,
    Declarations,
    MistakeDeclaration,
)
from grader.course.declarations.arguments import (
    Wording,
    as_amount,
    as_file_name,
    as_name,
    as_one_of,
    as_strings,
    as_text,
    is_strategy,
)
from grader.course.diagnosis import Diagnosis
from grader.course.model import Form
from grader.course.visible import clipped
from grader.script.steps import file_of
from grader.words import Phrase

_FREE = ("questions", "case", "spacing", "position", "odds")
_Function = TypeVar("_Function", bound=Callable[..., object])
_Raises = type[BaseException] | str | Iterable[type[BaseException] | str]


class Exercise:
    """The checks of one exercise. Words for students are a string, or `{"nl": ..., "en": ...}`.

    `tolerance` and `ordered` (whether a dict's order counts) hold for every check that does not
    set its own. `files` are put in the folder that the student's code runs in. `given` is a
    Python file whose names the student's code finds already defined. `stub_points` is what the
    stub earns on purpose, as in an exercise to mend or finish a program. `free` names what does
    not count on the screen: the words of the "questions", letter "case", "spacing", the
    "position" of a turtle's drawing (where it is, and which way round), or the "odds" of random
    answers.
    """

    def __init__(
        self,
        *,
        tolerance: float = 1e-9,
        ordered: bool = False,
        files: Iterable[str] = (),
        given: str | None = None,
        stub_points: float = 0,
        free: str | Iterable[str] = (),
    ) -> None:
        self._declarations = Declarations(
            as_amount("tolerance", tolerance),
            ordered,
            tuple(map(as_file_name, as_strings(files))),
            given and as_file_name(given),
            as_amount("stub_points", stub_points),
            _caller_line(),
            tuple(as_one_of(_FREE, name, "declared.free") for name in as_strings(free)),
        )

    def examples(
        self,
        target: str,
        text: str | None = None,
        *,
        points: float = 1,
        tolerance: float | None = None,
        ordered: bool | None = None,
        title: Wording | None = None,
    ) -> None:
        """Set how the statement's examples for `target` count, or with `text` add more.

        `text` is a doctest, or for the target "main" a transcript.
        """
        self._add(
            Form.EXAMPLES, target, points, title, text=text, tolerance=tolerance, ordered=ordered
        )

    def agrees_with_reference(
        self,
        target: str,
        *strategies: Any,
        arguments: Any = None,
        always: Iterable[tuple[object, ...]] = (),
        files: Any = None,
        raises: _Raises = (),
        keeps_arguments: bool | None = None,
        cases: int | None = None,
        points: float = 1,
        tolerance: float | None = None,
        ordered: bool | None = None,
        title: Wording | None = None,
    ) -> None:
        """`target` answers as the reference does. Give a strategy for each parameter.

        For "main", each strategy gives a typed line or a list of them. `arguments` is one
        strategy for whole tuples, where they depend on each other; `always` lists tuples that
        are never left out. `files` draws `{name: text}`. `raises` names the exceptions that the
        reference raises on purpose.
        """
        if strategies and arguments is not None:
            raise TypeError(Phrase("declared.both"))
        always = tuple(always)
        if not all(isinstance(case, tuple) for case in always):
            raise TypeError(Phrase("declared.always"))
        kinds = [raises] if isinstance(raises, str | type) else raises
        self._add(
            Form.REFERENCE,
            target,
            points,
            title,
            strategies=strategies,
            arguments=arguments,
            always=always,
            files=files,
            raises=tuple(kind if isinstance(kind, str) else kind.__name__ for kind in kinds),
            keeps_arguments=keeps_arguments,
            cases=cases,
            tolerance=tolerance,
            ordered=ordered,
        )

    def assume(
        self,
        target: str,
        condition: Callable[..., object] | None = None,
        *,
        drop: str | Iterable[str] = (),
    ) -> None:
        """Change what is assumed of the inputs that are inferred for `target`. It adds no check.

        `condition` gets the arguments, or for "main" the typed lines, and says whether they are
        fair. `drop` names guesses as `grader build` does.
        """
        dropped = as_strings(drop)
        if not (callable(condition) if condition is not None else dropped):
            raise TypeError(Phrase("declared.assume"))
        if not all(isinstance(name, str) for name in dropped):
            raise TypeError(Phrase("declared.drop"))
        assumption = AssumptionDeclaration(_caller_line(), as_name(target), condition, dropped)
        self._note("assumptions", assumption)

    def scenario(
        self,
        *strategies: Any,
        target: str | None = None,
        files: Any = None,
        cases: int | None = None,
        points: float = 1,
        tolerance: float | None = None,
        ordered: bool | None = None,
        title: Wording | None = None,
    ) -> Callable[[_Function], _Function]:
        """Decorates `f(student, *values)`: each step that it takes shows as with the reference."""
        options = {"files": files, "cases": cases, "tolerance": tolerance, "ordered": ordered}
        return self._decorator(Form.SCENARIO, strategies, target, points, title, options)

    def property(
        self,
        *strategies: Any,
        target: str | None = None,
        files: Any = None,
        cases: int | None = None,
        points: float = 1,
        title: Wording | None = None,
    ) -> Callable[[_Function], _Function]:
        """Decorates a property `f(student, *values)`, whose `assert`s decide."""
        options = {"files": files, "cases": cases}
        return self._decorator(Form.PROPERTY, strategies, target, points, title, options)

    def scales_like_reference(
        self,
        target: str,
        *inputs: Callable[..., object],
        points: float = 1,
        title: Wording | None = None,
    ) -> None:
        """The steps of `target` grow no faster with its input than the reference's, but for a log.

        Large inputs are made like those of its other checks, unless there are `inputs`. Each is
        `f(n)`, which gives the arguments for that size, or `f(student, n)`, as for a scenario.
        """
        for function in inputs:
            if not callable(function):
                raise TypeError(Phrase("growth.function", value=clipped(repr(function), 60)))
        self._add(Form.GROWTH, target, points, title, inputs=inputs)

    def tests_find_faults(
        self, module: str, *, points: float = 1, title: Wording | None = None
    ) -> None:
        """The student's tests pass on this given module, and fail on each faulty version of it.

        Those are the mutants that the reference's tests catch, and the files in `faulty/`.
        """
        name = as_name(module.removesuffix(".py") if isinstance(module, str) else module)
        self._note("files", file_of(name))
        self._add(Form.FAULTS, name, points, title)

    def requires_call(
        self, target: str, function: str, *, points: float = 1, title: Wording | None = None
    ) -> None:
        """`target` calls `function` when it runs on the cases of its other checks."""
        self._add(Form.CALLS, target, points, title, names=(as_name(function),))

    def requires(
        self,
        *names: str,
        target: str | None = None,
        points: float = 1,
        title: Wording | None = None,
    ) -> None:
        """`target` or what it calls, or else the whole program, uses each of these when it runs.

        The names are those of `forbids`. Here a comprehension is no "loop" and no "for".
        """
        if not names:
            raise TypeError(Phrase("declared.require"))
        self._add(Form.REQUIRES, target, points, title, names=tuple(map(as_name, names)))

    def forbids(
        self,
        *names: str,
        target: str | None = None,
        points: float = 1,
        title: Wording | None = None,
    ) -> None:
        """`target` and what it calls, or else the whole file, does without these.

        A name is a built-in, a method, a module, a keyword, "loop", "comprehension" or "recursion".
        """
        if not names:
            raise TypeError(Phrase("declared.forbid"))
        self._add(Form.FORBIDS, target, points, title, names=tuple(map(as_name, names)))

    def hint(self, words: Wording) -> None:
        """The next hint that `grader hint` gives."""
        self._note("hints", as_text(words))

    def known_mistake(
        self,
        target: str,
        hint: Wording,
        *,
        diagnosis: str | None = None,
        example: str | None = None,
    ) -> None:
        """Show `hint` when `target` fails with `diagnosis`, or answers as the doctest `example`."""
        if diagnosis is None and example is None:
            raise TypeError(Phrase("declared.mistake"))
        if diagnosis is not None:
            as_one_of(list(Diagnosis), diagnosis, "declared.diagnosis")
        mistake = MistakeDeclaration(
            _caller_line(), as_name(target), as_text(hint), diagnosis, example
        )
        self._note("mistakes", mistake)

    def _note(self, kind: str, declaration: object) -> None:
        more: dict[str, Any] = {kind: (*getattr(self._declarations, kind), declaration)}
        self._declarations = self._declarations._replace(**more)

    def _decorator(
        self,
        form: Form,
        strategies: tuple[Any, ...],
        target: str | None,
        points: float,
        title: Wording | None,
        options: dict[str, Any],
    ) -> Callable[[_Function], _Function]:
        if strategies and callable(strategies[0]) and not is_strategy(strategies[0]):
            raise TypeError(Phrase("declared.decorator"))

        def declare(function: _Function) -> _Function:
            if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
                raise TypeError(Phrase("declared.plain-function", name=function.__name__))
            words = title or (function.__doc__ or function.__name__).strip().splitlines()[0]
            self._add(
                form, target, points, words, function=function, strategies=strategies, **options
            )
            return function

        return declare

    def _add(
        self, form: Form, target: str | None, points: float, title: Wording | None, **options: Any
    ) -> None:
        optional = [options[key] for key in ("arguments", "files") if options.get(key) is not None]
        for strategy in (*options.get("strategies", ()), *optional):
            if not is_strategy(strategy):
                raise TypeError(Phrase("declared.strategy", value=repr(strategy)))
        if options.get("tolerance") is not None:
            as_amount("tolerance", options["tolerance"])
        if (cases := options.get("cases")) is not None and (type(cases) is not int or cases < 1):
            raise ValueError(Phrase("declared.cases", value=repr(cases)))
        target = None if target is None else as_name(target)
        points, words = as_amount("points", points), as_text(title) if title else {}
        self._note("checks", Declaration(form, _caller_line(), target, points, words, **options))


def _caller_line() -> int:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals is globals():
        frame = frame.f_back
    return frame.f_lineno
