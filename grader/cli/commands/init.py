"""`grader init` starts a course."""

import shlex
from pathlib import Path

from grader.authoring import scaffold
from grader.cli.context import Context
from grader.course.errors import UserError
from grader.words import Phrase


def run(context: Context) -> None:
    options, root = context.options, context.options.folder
    if options.course:
        raise UserError(Phrase("scaffold.no-course-option"))
    kept = scaffold.new_course(root, options.lang or "nl", options.empty, options.install_from)
    options.lang = options.lang or "nl"
    context.tell(*(Phrase("scaffold.kept", path=root / name) for name in kept))
    if root.resolve() == Path.cwd().resolve():
        context.tell(Phrase("scaffold.made-here"))
    else:
        context.tell(Phrase("scaffold.made", path=root), f"  cd {shlex.quote(root.as_posix())}")
    context.tell(Phrase("scaffold.next-empty" if options.empty else "scaffold.next-example"))
