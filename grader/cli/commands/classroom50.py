"""`grader classroom50` writes the folder of a Classroom 50 autograder."""

from grader.authoring.shipping.bundle import for_classroom50
from grader.authoring.shipping.selection import Selection
from grader.cli.context import Context


def run(context: Context) -> None:
    options, language = context.options, context.language
    asked = Selection(options.set, options.all, options.exercises)
    context.tell(*for_classroom50(context.course, options.folder, asked, language, context.workers))
