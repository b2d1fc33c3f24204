"""`grader site` writes or updates a course as a website."""

import contextlib

from grader.authoring.shipping.selection import Selection
from grader.cli.context import Context
from grader.course import locate
from grader.course.errors import UserError
from grader.site.building import SiteOrder, build_site
from grader.site.serving import server_for
from grader.supplies.cache import Cache
from grader.words import Phrase


def run(context: Context) -> None:
    options = context.options
    course = context.course._replace(is_exam=context.course.is_exam or options.exam)
    if options.scorm and options.scorm.suffix.lower() != ".zip":
        raise UserError(Phrase("site.no-zip", path=options.scorm))
    asked = [Selection(name, options.all) for name in options.set or [None]]
    order = SiteOrder(options.folder, asked, options.scorm)
    said, warnings = build_site(course, order, Cache(context.language), context.workers)
    context.tell(*said)
    context.complain(*warnings, *locate.misplaced(course))
    if options.serve:
        context.workers.close()
        with server_for(options.folder) as server, contextlib.suppress(KeyboardInterrupt):
            context.tell(Phrase("site.serving", address=f"http://127.0.0.1:{server.server_port}/"))
            server.serve_forever()
