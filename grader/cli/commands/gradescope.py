"""`grader gradescope` writes the zip of a Gradescope autograder."""

from grader.authoring.shipping.bundle import for_gradescope
from grader.authoring.shipping.selection import Selection
from grader.cli.context import Context


def run(context: Context) -> None:
    options, language = context.options, context.language
    asked = Selection(options.set, options.all, options.exercises)
    flags = [f"--sandbox={options.sandbox}", *["--show-hidden"] * options.show_hidden]
    said = for_gradescope(context.course, options.zip, asked, flags, language, context.workers)
    context.tell(*said)
