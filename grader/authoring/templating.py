"""The texts in `templates/`, filled in. One that students read is there in each language."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.authoring.files import Files

FOLDER = Path(__file__).parent / "templates"


def filled(template: str, /, **values: object) -> bytes:
    # Nothing is escaped: these are Markdown, YAML and scripts, never a web page.
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    return environment.get_template(f"{template}.jinja").render(values).encode()


def repository_files(kind: str) -> Files:
    """What makes a folder a repository with CI. `kind` is "course" or "student"."""
    return {
        ".github/workflows/grader.yml": filled("github.yml", kind=kind),
        ".gitlab-ci.yml": filled("gitlab.yml", kind=kind),
        ".gitignore": filled("gitignore"),
    }
