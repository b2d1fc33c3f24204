"""How a clean interpreter is started."""

import os
import sys
from collections.abc import Sequence

_PASSED_ON = ("SYSTEMROOT", "TZ", "LD_LIBRARY_PATH", "PYTHONHOME", "TMPDIR", "TEMP", "TMP")


def command_for(module: str) -> list[str]:
    """It runs `main` of a module of this package."""
    # On Windows a virtual environment's python.exe only starts the real one, beyond our reach.
    python = sys.executable
    if sys.platform == "win32":
        python = getattr(sys, "_base_executable", python)
    home = os.path.abspath(os.path.join(__file__, *[os.pardir] * 4))
    boot = (
        f"import gc, sys; gc.disable(); sys.path.append({home!a}); "
        f"from {__package__}.{module} import main; sys.path.pop(); main()"
    )
    # Not `-I`: it would ignore PYTHONHASHSEED, and the order of a set would differ by run.
    return [python, "-S", "-P", "-c", boot]


def environment() -> dict[str, str]:
    passed = (*_PASSED_ON, "PATH") if sys.platform == "win32" else _PASSED_ON
    return {
        **{name: os.environ[name] for name in passed if name in os.environ},
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        # Threads reserve address space, which is what the memory limit counts.
        "OPENBLAS_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",
    }


def settings(protected: Sequence[str]) -> str:
    """As a literal: the folders of packages that it may import, and those that are closed."""
    return ascii([library_folders(), [*protected]])


def library_folders() -> list[str]:
    kinds = ("site-packages", "dist-packages")
    return [path for path in sys.path if os.path.basename(path) in kinds]
