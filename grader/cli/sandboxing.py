"""The options that say what keeps student code in."""

from argparse import ArgumentParser, Namespace

from grader.cli import screen
from grader.course.errors import UserError
from grader.execution.runner import can_confine
from grader.execution.sandboxes import Sandbox
from grader.execution.workers import Workers
from grader.words import Phrase, Words


def add_sandbox(parser: ArgumentParser) -> None:
    parser.add_argument("--sandbox", choices=[sandbox.value for sandbox in Sandbox])
    parser.add_argument("--unconfined", action="store_true")


def sandbox_for(options: Namespace, workers: Workers, is_here: bool = True) -> Sandbox:
    """Where student code runs on other machines, each of those settles `auto` for itself."""
    asked = Sandbox(options.sandbox or (Sandbox.NONE if options.unconfined else Sandbox.AUTO))
    if options.unconfined and asked is not Sandbox.NONE:
        raise UserError(Phrase("sandbox.both", sandbox=asked.value))
    if not is_here or asked is Sandbox.WASM:
        return asked
    if can_confine(workers):
        return Sandbox.KERNEL if asked is Sandbox.AUTO else asked
    if asked is Sandbox.KERNEL:
        raise UserError(Phrase("sandbox.no-kernel"))
    if asked is Sandbox.NONE:
        screen.complain(Words(options.lang)("summary.unconfined"))
    return Sandbox.WASM if asked is Sandbox.AUTO else asked
