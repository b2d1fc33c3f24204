"""What keeps a class's code in."""

from collections.abc import Sequence
from enum import StrEnum

from grader.execution.runner import can_confine
from grader.execution.workers import Folder, Workers


class Sandbox(StrEnum):
    AUTO = "auto"
    """The kernel where that confines, and WebAssembly elsewhere."""
    KERNEL = "kernel"
    WASM = "wasm"
    NONE = "none"
    """Native workers, also where the kernel does not confine them."""

    def settled(self) -> "Sandbox":
        """Which one it is on this machine."""
        if self is not Sandbox.AUTO:
            return self
        with Workers() as workers:
            return Sandbox.KERNEL if can_confine(workers) else Sandbox.WASM

    def workers(self, protected: Sequence[Folder] = (), language: str | None = None) -> Workers:
        """With a language, what they need is fetched now, in sight. That raises SupplyError."""
        if (sandbox := self.settled()) is not Sandbox.WASM:
            return Workers(protected, must_confine=sandbox is Sandbox.KERNEL)
        from grader.hosts.deno.host import DenoHost  # Slow to import, and Linux seldom needs it.

        host = DenoHost(language)
        if language:
            host.warm_up()
        return Workers(protected, must_confine=True, host=host)
