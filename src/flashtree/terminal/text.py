"""Text from decks, snippets and replies, made safe and readable for the terminal."""

import io
from collections.abc import Sequence

from rich.console import Console, RenderableType
from rich.text import Text

from flashtree.terminal.markdown.layout import folding
from flashtree.text.characters import harmless
from flashtree.text.document import Document

SCREEN_ROWS = 23  # of the usual 24, the shell's prompt takes one
_WARM_UP = "- `a` $b^2$\n- **c**\n\n$$\\mathbb{E}$$\n\n|d|\n|-|\n|e|\n\n```python\nf = '字'\n```"


def plain(text: str, style: str = "") -> Text:
    """The text as written, with no markup read."""
    return Text(harmless(text), style=style)


def clipped(line: Text, cells: int) -> Text:
    """Cut short with an ellipsis, where wrapping would cost a row."""
    line.truncate(cells, overflow="ellipsis")
    return line


def at_most(lines: Sequence[Text], rows: int, rest: str) -> list[Text]:
    """If they do not all fit, the last row counts the `rest`, which are two at least."""
    shown = max(0, rows - 1)
    if len(lines) <= shown + 1:
        return list(lines)
    return [*lines[:shown], Text(f"{len(lines) - shown:,} more {rest}", "dim")]


def card_text(text: Document | str) -> RenderableType:
    """A card's Markdown and maths. It wraps to any width and is never cropped."""
    document = Document(text) if isinstance(text, str) else text
    if (unmarked := document.unmarked) is not None:
        return folding(unmarked)
    from flashtree.terminal.markdown.rendering import render

    return render(document.blocks)


def one_line(text: Document | str) -> str:
    """A card's text without markup or line breaks, for a table of cards."""
    return (Document(text) if isinstance(text, str) else text).one_line


def code_block(
    code: str, language: str = "python", first_line: int | None = None
) -> RenderableType:
    """Highlighted code, with line numbers if `first_line` is given."""
    from flashtree.terminal.markdown.code import Code

    return Code(harmless(code).expandtabs(4).rstrip(), language, first_line)


def preload() -> None:
    """Load what the richest card would need, so that no later card waits for it."""
    Console(file=io.StringIO(), width=80).print(card_text(_WARM_UP))
