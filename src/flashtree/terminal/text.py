"""Text from decks, snippets and replies, made safe and readable for the terminal."""

import io

from rich.console import Console, RenderableType
from rich.text import Text

from flashtree.terminal.markdown.layout import folding
from flashtree.text.characters import harmless
from flashtree.text.document import Document

_WARM_UP = "- `a` $b^2$\n- **c**\n\n$$\\mathbb{E}$$\n\n|d|\n|-|\n|e|\n\n```python\nf = '字'\n```"


def plain(text: str, style: str = "") -> Text:
    """The text as written, with no markup read."""
    return Text(harmless(text), style=style)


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
