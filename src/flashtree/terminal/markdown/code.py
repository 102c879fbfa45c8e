"""Highlighted code. Long lines wrap, and a mark in the margin shows that they did."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from flashtree.terminal.markdown.layout import measurable, segments, wrapped

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# Only those of the terminal's own colours that read on both light and dark, and no background.
TOKEN_STYLES = {
    "Keyword": "bold magenta",
    "Operator.Word": "bold magenta",
    "Name.Builtin": "cyan",
    "Name.Function": "bold",
    "Name.Class": "bold",
    "Name.Tag": "bold magenta",
    "Literal.String": "green",
    "Literal.Number": "cyan",
    "Comment.Preproc": "magenta",
    "Comment": "dim italic",
    "Generic.Inserted": "green",
    "Generic.Deleted": "red",
}
# Some lexers take quadratic time, so code past these sizes is shown without colour.
MAX_HIGHLIGHTED = 8000
MAX_HIGHLIGHTED_LINE = 400


@dataclass
class Code:
    code: str
    language: str
    first_line: int | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = _highlighted(measurable(self.code), self.language).split(allow_blank=True)
        first = self.first_line
        digits = 0 if first is None else len(f"{first + len(lines) - 1} ")
        for offset, line in enumerate(lines):
            margin = ("" if first is None else f"{first + offset} ").rjust(digits) + "│ "
            for part in wrapped(console, line, options.max_width - len(margin)):
                yield from segments(console, Text(margin, "dim"), part)
                margin = " " * digits + "↪ "


def _highlighted(code: str, language: str) -> Text:
    text = Text(code)
    too_big = len(code) > MAX_HIGHLIGHTED or max(map(len, code.split("\n"))) > MAX_HIGHLIGHTED_LINE
    if too_big or not language or not (lexer := _lexer(language.lower())):
        return text
    # Styles are laid over the code by position, so no lexer can change what it says.
    for start, token, value in lexer.get_tokens_unprocessed(code + "\n"):
        if style := _style(".".join(token)):
            text.stylize(style, start, start + len(value))
    return text


@lru_cache
def _style(token: str) -> str:
    return next((style for name, style in TOKEN_STYLES.items() if token.startswith(name)), "")


@lru_cache
def _lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_all_lexers, get_lexer_by_name

    # Given a name that it lacks, pygments would search every installed package for plug-ins.
    is_known = any(language in names for _, names, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language) if is_known else None
