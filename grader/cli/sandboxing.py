"""Settles what keeps student code in."""

from grader.cli.context import Context
from grader.course.errors import UserError
from grader.execution.runner import can_confine
from grader.execution.sandboxes import Sandbox
from grader.words import Phrase


def sandbox_for(context: Context, is_here: bool = True) -> Sandbox:
    """Where student code runs on other machines, each of those settles `auto` for itself."""
    options = context.options
    asked = Sandbox(options.sandbox or (Sandbox.NONE if options.unconfined else Sandbox.AUTO))
    if options.unconfined and asked is not Sandbox.NONE:
        raise UserError(Phrase("sandbox.both", sandbox=asked.value))
    if not is_here or asked is Sandbox.WASM:
        return asked
    if can_confine(context.workers):
        return Sandbox.KERNEL if asked is Sandbox.AUTO else asked
    if asked is Sandbox.KERNEL:
        raise UserError(Phrase("sandbox.no-kernel"))
    if asked is Sandbox.NONE:
        context.complain(Phrase("summary.unconfined"))
    return Sandbox.WASM if asked is Sandbox.AUTO else asked
