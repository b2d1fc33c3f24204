"""Write the students' repository: the exercises without solutions/, a README and CI files.

Run it again on the same folder to add exercises, and to update statements,
checks and the grader. A student's work is never touched.

examples:
  grader handout ../students
  grader handout ../students --set week2
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring import dodona
from grader.authoring.files import Files
from grader.authoring.shipping import handout, installation, requirements
from grader.authoring.shipping.public import public_paths, stubs_of, unnamed_files
from grader.authoring.shipping.requirements import REQUIREMENTS
from grader.authoring.shipping.update import Contents, Manifest, read_manifest, update
from grader.cli import screen
from grader.cli.context import PASSED, open_course
from grader.course import locate
from grader.course.dodona.repository import INHERITED
from grader.course.errors import UserError, shown_path
from grader.course.filenames import SETTINGS
from grader.course.model import Course, Exercise
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.report.plural import counted

_TOOLS = "tools"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it is not there")
    parser.add_argument("--set", metavar="NAME", help="add this set; the others stay private")
    parser.add_argument(
        "--install-from",
        metavar="URL",
        help="where students get the grader; default: a copy in tools/",
    )


def run(options: Namespace, workers: Workers) -> int:
    course, root = open_course(options, workers), options.folder
    handout.refuse_destination(course, root)
    earlier = _earlier(course, root)
    chosen, manifest = handout.selection(course, root, options.set, earlier)
    surroundings = handout.surroundings(course, chosen[0], options.lang)
    packages, present = requirements.of_course(course), requirements.text_of(root / REQUIREMENTS)
    installing = installation.for_copy(packages.lines, options.install_from, present)
    left_out: list[Path] = []
    if course.dodona:
        files, chosen = _from_dodona(chosen, workers)
    else:
        public = [path for one in chosen for path in public_paths(one, workers)]
        public = handout.without_others(course, public, chosen)
        files = handout.course_files(course, public) | handout.settings_file(course, manifest.sets)
        left_out = [path for one in chosen for path in unnamed_files(one, public)]
    merged = [REQUIREMENTS] if requirements.names_grader(present) else []
    contents = _contents(files | surroundings | installing, chosen, surroundings, merged)
    changes = update(root, contents, earlier, manifest)
    lines = [f"Updated {root / name}" for name in changes.updated]
    lines += [f"What it held is kept in {path}" for path in changes.backups]
    lines += [f"Kept your own {root / name}" for name in changes.kept]
    lines.append(f"{root} holds {counted(len(chosen), 'exercise')} for students.")
    lines += [f"Left out {shown_path(one)}: no statement or checks.py names it" for one in left_out]
    lines += packages.left_out
    if private := [one.name for one in course.term.sets if one.name not in manifest.sets]:
        lines.append(f"Not handed out: {', '.join(private)}. Add one with --set.")
    print(visible("\n".join(lines)))
    for fault in locate.misplaced(course):
        screen.complain(visible(str(fault), keep=""))
    return PASSED


def _contents(
    files: Files, chosen: list[Exercise], surroundings: Files, merged: list[str]
) -> Contents:
    """Sets apart the files that are the students' to change."""
    folders = [handout.exercise_folder(one) for one in chosen]
    stubs = {
        f"{folder}/{path.relative_to(one.stub.parent).as_posix()}"
        for folder, one in zip(folders, chosen, strict=True)
        for path in stubs_of(one)
    }
    editable = {*stubs, *surroundings, REQUIREMENTS}
    return Contents(
        {name: content for name, content in files.items() if name not in editable},
        {name: content for name, content in files.items() if name in editable},
        (*folders, _TOOLS),
        merged,
    )


def _earlier(course: Course, root: Path) -> Manifest | None:
    """A handout without a manifest is known by what every handout has."""
    own = INHERITED if course.dodona else f"{handout.course_folder(course)}/{SETTINGS}"
    is_handout = (root / own).is_file() and (root / REQUIREMENTS).is_file()
    return read_manifest(root) or (Manifest() if is_handout else None)


def _from_dodona(chosen: list[Exercise], workers: Workers) -> tuple[Files, list[Exercise]]:
    """One exercise that cannot be run does not hold up hundreds of others."""
    files, usable = {INHERITED: b"{}\n"}, []
    for exercise in chosen:
        try:
            files |= dodona.public_files(exercise, workers)
            usable.append(exercise)
        except UserError as error:
            screen.warn(visible(f"Left out {exercise.name}: {error}", keep=""))
    if not usable:
        raise UserError("no exercise can be handed out")
    return files, usable
