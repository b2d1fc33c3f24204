"""Start a course in a folder, with CI files for GitHub and GitLab. Nothing is overwritten.

examples:
  grader init dice                      the example course, on dice
  grader init python1 --empty --lang en an empty course, in English
"""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring import scaffold
from grader.authoring.destination import write_new
from grader.authoring.shipping import installation
from grader.authoring.templating import filled, repository_files
from grader.cli.context import PASSED
from grader.course import filenames
from grader.course.errors import UserError
from grader.course.filenames import SETTINGS
from grader.course.visible import visible
from grader.execution.workers import Workers


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it is not there")
    parser.add_argument("--empty", action="store_true", help="without the example exercises")
    parser.add_argument(
        "--install-from", metavar="URL", help="where CI gets the grader; default: a copy in tools/"
    )


def run(options: Namespace, workers: Workers) -> int:
    root: Path = options.folder
    if options.course:
        raise UserError("init makes a course in DIR, and takes no --course")
    if any((root / place / SETTINGS).exists() for place in (*filenames.FOLDERS, ".")):
        raise UserError(f"{root} holds a course already; nothing was written")
    if options.empty:
        files = scaffold.empty_course(root.resolve().name, options.lang or "nl")
    else:
        files = scaffold.example_course(options.lang)
    extras = {
        "README.md": filled("course/README.md"),
        **repository_files("course"),
        **installation.requirements(options.install_from),
    }
    for name in write_new(root, files, extras):
        print(visible(f"Kept your own {root / name}"))
    if root.resolve() == Path.cwd().resolve():
        print("Made a course in this folder. Next:")
    else:
        print(visible(f"Made a course in {root}. Next:\n  cd {shlex.quote(root.as_posix())}"))
    print("  grader new NAME" if options.empty else "  grader list\n  grader check 2 --solution")
    return PASSED
