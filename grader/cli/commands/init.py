"""`grader init` starts a course."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring import scaffold
from grader.authoring.files import filled, repository_files, write_new
from grader.authoring.shipping import installation
from grader.cli.context import PASSED
from grader.course.errors import UserError
from grader.course.filenames import FOLDERS, SETTINGS
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.words import Phrase, Words


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--empty", action="store_true")
    parser.add_argument("--install-from", metavar="URL")


def run(options: Namespace, workers: Workers) -> int:
    root, language = options.folder, options.lang or "nl"
    if options.course:
        raise UserError(Phrase("scaffold.no-course-option"))
    if any((root / place / SETTINGS).exists() for place in (*FOLDERS, ".")):
        raise UserError(Phrase("scaffold.has-course", path=root))
    if options.empty:
        files = scaffold.empty_course(root.resolve().name, language)
    else:
        files = scaffold.example_course(language)
    extras = {
        "README.md": filled(f"course/README.{language}.md"),
        **repository_files("course", scaffold.sets_in(files)),
        **installation.for_instructor(options.install_from),
    }
    words = Words(language)
    lines = [words("scaffold.kept", path=root / name) for name in write_new(root, files, extras)]
    if root.resolve() == Path.cwd().resolve():
        lines.append(words("scaffold.made-here"))
    else:
        lines += [words("scaffold.made", path=root), f"  cd {shlex.quote(root.as_posix())}"]
    lines.append(words("scaffold.next-empty") if options.empty else words("scaffold.next-example"))
    print(visible("\n".join(lines)))
    return PASSED
