"""What Python does when a program has reached its end: wait for threads, then call `atexit`."""

import atexit
import gc
import sys
import threading
from collections.abc import Callable
from typing import Any


class ExitHandlers:
    def __init__(self) -> None:
        self._callbacks: list[tuple[Callable[..., object], Any, Any]] = []
        atexit.register, atexit.unregister = self._register, self._unregister

    def begin(self) -> None:
        self._callbacks.clear()

    def finish(self) -> None:
        if threading.active_count() > 1:
            _await_threads()
        while self._callbacks:
            function, arguments, options = self._callbacks.pop()
            try:
                function(*arguments, **options)
            except BaseException as error:
                print(f"Exception ignored in atexit callback: {error!r}", file=sys.stderr)

    def _register(self, function: Callable[..., object], /, *arguments: Any, **options: Any) -> Any:
        self._callbacks.append((function, arguments, options))
        return function

    def _unregister(self, function: Callable[..., object]) -> None:
        self._callbacks = [call for call in self._callbacks if call[0] != function]


def _await_threads() -> None:
    # The threads of a pool that was never shut down wait for work until they are told.
    if pools := sys.modules.get("concurrent.futures.thread"):
        for found in gc.get_objects():
            if issubclass(type(found), pools.ThreadPoolExecutor):
                found.shutdown()
    this = threading.current_thread()
    while others := [
        thread for thread in threading.enumerate() if thread is not this and not thread.daemon
    ]:
        others[0].join()
