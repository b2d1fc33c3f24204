"""`grader new` adds a small working exercise to a course."""

from grader.authoring import scaffold
from grader.authoring.files import write_new
from grader.cli.context import Context
from grader.course import locate
from grader.course.errors import shown_path
from grader.recorder.suite import build
from grader.words import Phrase


def run(context: Context) -> None:
    course = context.course
    name, files = scaffold.new_exercise(course, context.options.name, context.language)
    write_new(course.root, files)
    exercise = locate.find_exercise(course, name)
    build(exercise, context.workers)
    paths = "\n".join(f"  {shown_path(course.root / path)}" for path in files)
    context.tell(Phrase("scaffold.added", name=name, paths=paths, handle=exercise.handle))
