"""`grader handout` writes or updates the students' copy of a course."""

from grader.authoring.shipping.handout import hand_out
from grader.authoring.shipping.selection import Selection
from grader.cli.context import Context
from grader.course import locate


def run(context: Context) -> None:
    options, language = context.options, context.language
    course = context.course._replace(is_exam=context.course.is_exam or options.exam)
    asked, url = Selection(options.set, options.all), options.install_from
    said, left_out = hand_out(course, options.folder, asked, url, language, context.workers)
    context.tell(*said)
    context.complain(*left_out, *locate.misplaced(course))
