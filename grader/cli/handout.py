"""Write the students' repository: the exercises without solutions/, a README and CI files.

Nothing is overwritten. Run it again on the same folder to add new exercises.

examples:
  grader handout ../students
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring import handout, installation
from grader.authoring.destination import write_new
from grader.authoring.finding import counted
from grader.cli.context import PASSED, open_course
from grader.course import locate
from grader.course.errors import shown_path
from grader.course.visible import visible
from grader.judge.workers import Workers


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it is not there")
    parser.add_argument(
        "--install-from",
        metavar="URL",
        help="where students get the grader; default: a copy in tools/",
    )


def run(options: Namespace, workers: Workers) -> int:
    course, root = open_course(options, workers), options.folder
    handout.refuse_destination(course, root)
    chosen = locate.selection(course, None)
    extras = {
        **handout.surroundings(course, chosen[0], options.lang),
        **installation.requirements(options.install_from),
    }
    public = [path for one in chosen for path in handout.public_paths(one, workers)]
    for name in write_new(root, handout.course_files(course, public), extras):
        print(visible(f"Kept your own {root / name}"))
    for path in (path for one in chosen for path in handout.left_out(one, public)):
        print(visible(f"Left out {shown_path(path)}: no statement or checks.py names it"))
    print(visible(f"{root} holds {counted(len(chosen), 'exercise')} for students."))
    return PASSED
