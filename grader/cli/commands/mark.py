"""`grader mark` opens an output folder in the browser, for marking by hand."""

import getpass
import os
import re
import sys
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from grader.batch.marked.last_run import read_last_run, require_marks
from grader.batch.review.shelf import Shelf
from grader.cli.context import PASSED, Context
from grader.cli.sandboxing import sandbox_for
from grader.course.errors import UserError
from grader.course.locate import find_course
from grader.course.model import Course
from grader.course.visible import clipped, visible
from grader.marking.desk import MarkingDesk, Seat, actions_at
from grader.marking.pile import Share
from grader.marking.server import open_server
from grader.marking.writing import can_write, write_grades
from grader.supplies.cache import Cache
from grader.supplies.scripts import bundle
from grader.words import Phrase

_MAX_NAME = 60


def run(context: Context) -> int:
    options, folder = context.options, context.options.results
    options.lang = options.lang or Shelf(folder).cohort.language
    if not os.access(folder, os.W_OK):
        raise UserError(Phrase("mark.read-only", path=folder))
    sandbox = sandbox_for(context) if options.sandbox or options.unconfined else None
    seat = Seat(_marker(options), context.words, _share(options), _course(options), sandbox)
    with closing(MarkingDesk(folder, seat)) as desk:
        if options.merge:
            # All are read first, so that a wrong name leaves nothing half done.
            for path, actions in [(path, actions_at(path)) for path in options.merge]:
                context.tell(desk.merge(actions, path))
        else:
            _serve(desk, options)
    if desk.rubric_problem:
        context.tell(desk.rubric_problem)
    if desk.journal.revision == read_last_run(folder).revision:
        return PASSED
    if not can_write(folder):
        context.tell(Phrase("mark.hand-back", marks=desk.journal.folder))
        return PASSED
    context.tell(Phrase("mark.writing"), "")
    return write_grades(folder, is_shown=True).returncode


def _serve(desk: MarkingDesk, options: Namespace) -> None:
    """Until Ctrl-C."""
    if can_write(desk.folder):
        require_marks(desk.folder, desk.journal)
    page = bundle(Cache(options.lang), "marking/main.tsx")
    try:
        server, address = open_server(desk, page, options.port)
    except (OSError, OverflowError) as error:
        problem = error.strerror if isinstance(error, OSError) else error
        raise UserError(Phrase("mark.bad-port", port=options.port, problem=problem)) from error
    with suppress(KeyboardInterrupt):
        print(desk.words("mark.open", address=address, marks=desk.journal.folder), flush=True)
        if sys.stdout.isatty() and not options.no_browser:
            webbrowser.open(address)
        server.serve_forever()
    print()


def _course(options: Namespace) -> Course | None:
    """The one that the folder was graded with, if this machine has it."""
    if options.course:
        return find_course(options.course)
    root = read_last_run(options.results).course
    return find_course(Path(root)) if os.path.isdir(root) else None


def _marker(options: Namespace) -> str:
    name = (options.marker or "").strip()
    with suppress(KeyError, OSError):  # A container's user may have no name.
        name = name or getpass.getuser()
    return clipped(visible(name or "-", keep=""), _MAX_NAME)


def _share(options: Namespace) -> Share:
    found = re.fullmatch(r"(\d{1,4})/(\d{1,4})", options.part or "1/1")
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise UserError(Phrase("mark.bad-part"))
    return Share(tuple(options.exercises or ()), int(found[1]), int(found[2]))
