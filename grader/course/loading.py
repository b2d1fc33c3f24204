"""Runs an author's `checks.py` or `hidden.py`, and names the line of a mistake in it."""

import ast
import operator
import traceback

from grader.course.declarations import Declarations
from grader.course.declarations.exercise import Exercise
from grader.course.errors import CourseError
from grader.course.model import SourceFile
from grader.words import Phrase

SOURCE = "__source__"
"""In the namespace of a `checks.py`: its text."""
APPLY = "__apply__"
"""In the same: what is given each call of one of `PASSED_ON`, as `APPLY(isinstance, a, b)`."""
PASSED_ON = ("isinstance", "issubclass", "hasattr", "callable", "type", "list")


def load(source: SourceFile) -> Declarations:
    """Run a `checks.py` or `hidden.py`. Whatever goes wrong is reported with its line."""
    namespace: dict[str, object] = {"__name__": "checks", "__file__": source.path}
    namespace |= {SOURCE: source.text, APPLY: operator.call, "__catching__": catching}
    try:
        tree = _with_calls_passed_on(ast.parse(source.text, source.path))
        exec(compile(tree, source.path, "exec", dont_inherit=True), namespace)
    except (Exception, SystemExit) as error:
        raise fault_in(source.path, error) from error
    found = {id(value): value for value in namespace.values() if isinstance(value, Exercise)}
    if len(found) != 1:
        raise CourseError(source.path, 1, Phrase("declared.one-exercise"))
    (exercise,) = found.values()
    return exercise._declarations


def fault_in(
    path: str, error: BaseException, line: int | None = None, at: Phrase | str = ""
) -> CourseError:
    """An exception from an author's file, as a mistake on that file's last line in the trace."""
    message: object = " ".join(str(error).split())
    if error.args and isinstance(error.args[0], Phrase):
        message = error.args[0]
    if isinstance(error, SyntaxError) and error.filename == path:
        line, message = error.lineno, error.msg
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == path:
            line = number
    kind = type(error).__name__
    problem = Phrase("course.exception", kind=kind, message=message) if message else kind
    return CourseError(path, line, Phrase("course.joined", first=problem, second=at))


def _with_calls_passed_on(tree: ast.Module) -> ast.Module:
    """These built-ins ask no object for its opinion, so a stand-in could not pass them on."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name) as function, [_, *_], []) if name in PASSED_ON:
                node.func = ast.copy_location(ast.Name(APPLY, ast.Load()), function)
                node.args.insert(0, function)
            case ast.ExceptHandler(ast.Attribute() | ast.Tuple() as caught):
                names = [ast.Name(helper, ast.Load()) for helper in (APPLY, "__catching__")]
                node.type = ast.copy_location(ast.Call(names[0], [names[1], caught], []), caught)
    return ast.fix_missing_locations(tree)


def catching(classes: object) -> object:
    """What `APPLY` is given with the classes of an `except`."""
    return classes
