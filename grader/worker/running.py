"""Runs a whole program, from its start to what Python does at its end."""

import atexit
import gc
import sys
import threading
from bisect import bisect
from itertools import groupby

from grader.worker.libraries.notebooks import execute
from grader.worker.observer import Observer
from grader.worker.program import Program


def run_main(program: Program, module: str, observer: Observer) -> Exception | None:
    """Gives the first error of a cell that had not yet asked or printed: the run went on."""
    atexit._clear()
    program.start_afresh(module)
    file = program.entry
    if file not in program.cells:
        execute(program.codes[file], program.namespace)
        return None
    first: Exception | None = None
    starts = program.cells[file]
    for _, cell in groupby(program.tree_of(file).body, lambda node: bisect(starts, node.lineno)):
        used = observer.console.used
        try:
            execute(program.compile_part(file, *cell), program.namespace)
        except Exception as error:
            if first and isinstance(error, NameError):
                error = first  # What that cell was to define is missed now.
            if observer.console.used != used or isinstance(error, MemoryError):
                raise error from None
            first = first or error
        observer.figures.show()  # As a notebook does below each cell.
    return first


def end_main() -> None:
    """Wait for its threads, and then call what it has left with `atexit`."""
    # The threads of a pool that was never shut down wait for work until they are told.
    if threading.active_count() > 1 and (pools := sys.modules.get("concurrent.futures.thread")):
        for found in gc.get_objects():
            if issubclass(type(found), pools.ThreadPoolExecutor):
                found.shutdown()
    this = threading.current_thread()
    while others := [
        thread for thread in threading.enumerate() if thread is not this and not thread.daemon
    ]:
        others[0].join()
    atexit._run_exitfuncs()
