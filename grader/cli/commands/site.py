"""`grader site` writes or updates a course as a website."""

import contextlib
from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring.shipping.selection import Selection
from grader.cli import screen
from grader.cli.context import PASSED, open_course
from grader.course import locate
from grader.course.errors import UserError
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.site.building import Order, build_site
from grader.site.serving import server_for
from grader.supplies.cache import Cache
from grader.words import Phrase, say


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--set", metavar="NAME", action="append")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--exam", action="store_true")
    parser.add_argument("--serve", action="store_true")
    parser.add_argument("--scorm", metavar="ZIP", type=Path)


def run(options: Namespace, workers: Workers) -> int:
    course, language = open_course(options, workers), options.lang
    course = course._replace(is_exam=course.is_exam or options.exam)
    if options.scorm and options.scorm.suffix.lower() != ".zip":
        raise UserError(Phrase("site.no-zip", path=options.scorm))
    asked = [Selection(name, options.all) for name in options.set or [None]]
    order = Order(options.folder, asked, options.scorm)
    said, warnings = build_site(course, order, Cache(language), workers)
    for line in warnings:
        screen.warn(visible(line.worded(language), keep=""))
    for line in said:
        print(visible(line.worded(language), keep=""))
    for fault in locate.misplaced(course):
        screen.complain(visible(fault.worded(language), keep=""))
    if options.serve:
        workers.close()
        with server_for(options.folder) as server, contextlib.suppress(KeyboardInterrupt):
            address = f"http://127.0.0.1:{server.server_port}/"
            print(say(language, "site.serving", address=address), flush=True)
            server.serve_forever()
    return PASSED
