"""Stands in for IPython, its widgets and Colab, as far as a notebook's own Python needs them."""

import runpy
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader.script.steps import IMPORTED_MODULE, MAIN_MODULE

_PACKAGES = ("IPython", "ipywidgets", "google.colab")
_EXPORTED = """
    display clear_output HTML Markdown Image Math Latex Audio Video Javascript IFrame SVG
    interact interact_manual interactive interactive_output fixed widgets Layout Output Box HBox
    VBox Tab Label Button Checkbox ToggleButton ToggleButtons Dropdown RadioButtons Select Text
    Textarea IntText FloatText IntSlider FloatSlider IntProgress FloatProgress
""".split()
_WRAP_A_FUNCTION = ("interactive", "interactive_output", "fixed")
"""These give a widget. All others that are given a function are decorators, and give it back."""
_FIRST_VALUES = {"Int": 0, "Float": 0.0, "Check": False, "Toggle": False, "": ""}
"""What a widget holds before anyone touches it, by a part of its name."""
_CO_COROUTINE = 0x80


class _AnyClass(type):
    def __getattr__(cls, name: str) -> "_AnyClass":
        return _stand_in(name)


class _Inert(metaclass=_AnyClass):
    """Any widget, or thing to display. It keeps its options, and all else on it does nothing."""

    def __new__(cls, *arguments: object, **options: Any) -> Any:
        is_decorator = cls.__module__ == __name__ and cls.__name__ not in _WRAP_A_FUNCTION
        if is_decorator and arguments and isinstance(arguments[0], FunctionType):
            return arguments[0]
        return super().__new__(cls)

    def __init__(self, *_: object, **options: Any) -> None:
        kind = type(self).__name__
        value = next(value for part, value in _FIRST_VALUES.items() if part in kind)
        if isinstance(value, int | float):
            value = max(value, type(value)(options.get("min", 0)))
        choices = options.get("options", ())
        for choice in list(choices.items() if isinstance(choices, dict) else choices)[:1]:
            value = choice[1] if isinstance(choice, tuple) else choice
        vars(self).update({"value": value} | options)

    def __call__(self, *arguments: object, **options: object) -> Any:
        return _Inert(*arguments, **options)

    def __getattr__(self, name: str) -> "_Inert":
        _refuse_special(name)
        vars(self)[name] = attribute = _Inert()
        return attribute

    def __getitem__(self, _: object) -> "_Inert":
        return _Inert()

    def __setitem__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __enter__(self) -> "_Inert":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __repr__(self) -> str:
        return ""


class _Shell(_Inert):
    def run_file(self, module: str, shares_names: bool) -> None:
        """`%run`. Where only definitions are wanted, the file's main program is left out."""
        namespace = sys._getframe(1).f_globals
        if namespace["__name__"] != MAIN_MODULE:
            found = vars(import_module(module))
        else:
            given = namespace if shares_names else _FOUND
            found = runpy.run_module(module, init_globals=given, run_name=MAIN_MODULE)
        namespace.update((name, value) for name, value in found.items() if name[:2] != "__")


class _Finder:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_ours = name == "google" or any(f"{name}.".startswith(f"{top}.") for top in _PACKAGES)
        return ModuleSpec(name, self, is_package=True) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's usual module will do."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=_stand_in, __all__=_EXPORTED, get_ipython=_get_ipython)
        vars(module).update(version_info=(9, 0, 0), __version__="9.0.0")


def install_stand_ins() -> dict[str, Any]:
    """Gives the names that a notebook finds defined."""
    sys.meta_path.insert(0, _Finder())
    return dict(_FOUND)


def execute(code: CodeType, namespace: dict[str, Any]) -> None:
    """As `exec`, also for a cell with `await` in it."""
    if not code.co_flags & _CO_COROUTINE:
        return exec(code, namespace)
    import asyncio  # Slow to import, and few programs need it.

    # One loop for all cells, since a later one may await the task of an earlier one.
    if "__loop__" not in namespace:
        namespace["__loop__"] = asyncio.new_event_loop()
    namespace["__loop__"].run_until_complete(eval(code, namespace))
    return None


@cache
def _stand_in(name: str) -> _AnyClass:
    _refuse_special(name)
    return _AnyClass(name, (_Inert,), {"__module__": __name__})


def _refuse_special(name: str) -> None:
    """Python and libraries look for such names to learn what an object can do."""
    if name.startswith("_"):
        raise AttributeError(name)


def _get_ipython() -> _Shell | None:
    """A library that asks whether it runs in a notebook is told that it does not."""
    caller = sys._getframe(1).f_globals.get("__name__")
    return _Shell() if caller in (MAIN_MODULE, IMPORTED_MODULE) else None


_FOUND: dict[str, Any] = {"display": lambda *_, **__: None, "get_ipython": _Shell}
_FOUND |= {"In": _Inert(), "Out": _Inert()}
