"""A statement's Markdown, rendered for the terminal."""

import re
import shutil
import sys
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement
from rich.padding import Padding
from rich.text import Text
from rich.theme import Theme

from grader.course.visible import visible
from grader.report.style import Style

_MAX_WIDTH = 100
_PLAINER = {"≥": ">=", "≤": "<=", "−": "-", "≠": "!=", "→": "->", "←": "<-", "✓": "+"}


class _PlainCode(CodeBlock):
    """No background and no highlighting, which would be unreadable in half of all terminals."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Padding(Text(str(self.text).rstrip(), "cyan", overflow="fold"), (0, 0, 0, 4))


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Text(self.text.plain, "bold")
        yield Text(("=" if self.tag == "h1" else "-") * min(len(self.text), options.max_width))


class _StatementMarkdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = {
        **Markdown.elements,
        "fence": _PlainCode,
        "code_block": _PlainCode,
        "heading_open": _Heading,
    }


def print_statement(markdown: str, style: Style) -> None:
    text = visible(markdown.replace("\xa0", " "), keep="\n\t")
    text = re.sub(r"\[([^\]]+)\]\(\1\)", r"\1", text)  # A link that only names its target.
    if not style.symbols:
        text = text.translate(str.maketrans(_PLAINER))
    console = Console(
        width=min(shutil.get_terminal_size().columns, _MAX_WIDTH),
        force_terminal=style.colour,
        color_system="standard" if style.colour else None,
        legacy_windows=False,
        theme=Theme({"markdown.code": "cyan"}),
    )
    with console.capture() as captured:
        console.print(_StatementMarkdown(text, hyperlinks=False))
    lines = (line.rstrip() for line in captured.get().split("\n"))
    sys.stdout.write("\n".join(lines).strip("\n") + "\n")
