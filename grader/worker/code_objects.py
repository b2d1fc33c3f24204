"""Walks compiled code, and the code that an error came through."""

from collections.abc import Iterator
from opcode import opmap, opname
from types import CodeType

_DEFINING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE", "STORE_NAME"}
_DEFINING |= {"MAKE_FUNCTION", "SET_FUNCTION_ATTRIBUTE"}


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This one first, and then its functions, classes and comprehensions at any depth."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def names_in(code: CodeType) -> set[str]:
    """The global names, attributes and modules that it and its parts use or define."""
    return {name for part in codes_in(code) for name in part.co_names}


def has_import(code: CodeType) -> bool:
    return any(opmap["IMPORT_NAME"] in part.co_code[::2] for part in codes_in(code))


def only_defines_functions(code: CodeType) -> bool:
    """Then it can neither fail, nor hang, nor ask for anything."""
    names = [opname[operation] for operation in code.co_code[::2]]
    return _DEFINING.issuperset(names) and names.count("STORE_NAME") == names.count("MAKE_FUNCTION")


def lines_of(error: BaseException) -> Iterator[tuple[str, int]]:
    """The file and line of each call in its traceback. The module `traceback` is slow to import."""
    trace = error.__traceback__
    while trace:
        yield trace.tb_frame.f_code.co_filename, trace.tb_lineno
        trace = trace.tb_next
