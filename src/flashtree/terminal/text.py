"""Text from decks, snippets and replies, made safe and readable for the terminal."""

import io
import re

from rich.console import Console, RenderableType
from rich.text import Text

# Control characters and line separators other than tab and line feed, the overrides and isolates
# that reorder text, and halves of surrogate pairs. Joiners and direction marks are spelling.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_END = re.compile("\r\n?")
# rich gives no width to whatever follows a joiner, so a joiner that ends a word gets a filler.
_LOOSE_JOINER = re.compile("\u200d(?=[\n -~]|\\Z)")
# Text in which this finds nothing has no markup, and is shown without loading the parser.
_MAYBE_MARKUP = re.compile(r"[*_`$|\\]|~~~|\]\(|^ *(?:[-+#>]|\d+[.)])", re.MULTILINE)

_WARM_UP = "- `a` $b^2$\n- **c**\n\n$$\\mathbb{E}$$\n\n|d|\n|-|\n|e|\n\n```python\nf = '字'\n```"


def harmless(text: str) -> str:
    """The text with each character that could steer the terminal shown as a replacement mark."""
    return _UNSAFE.sub("\ufffd", _LINE_END.sub("\n", text))


def plain(text: str, style: str = "") -> Text:
    """The text as written, with no markup read."""
    return Text(harmless(text), style=style)


def card_text(markdown: str) -> RenderableType:
    """A card's Markdown and maths. It wraps to any width and is never cropped."""
    source = _tidy(markdown)
    if not _MAYBE_MARKUP.search(source):
        return Text(source, overflow="fold", no_wrap=False)
    from flashtree.terminal.markdown.rendering import render

    return render(source)


def one_line(markdown: str) -> str:
    """A card's text without markup or line breaks, for a table of cards."""
    source = _tidy(markdown)
    if _MAYBE_MARKUP.search(source):
        from flashtree.terminal.markdown.rendering import flatten

        source = flatten(source)
    return " ".join(source.split())


def code_block(
    code: str, language: str = "python", first_line: int | None = None
) -> RenderableType:
    """Highlighted code, with line numbers if `first_line` is given."""
    from flashtree.terminal.markdown.code import Code

    return Code(_measurable(code).rstrip(), language, first_line)


def preload() -> None:
    """Load what the richest card would need, so that no later card waits for it."""
    Console(file=io.StringIO(), width=80).print(card_text(_WARM_UP))


def _measurable(text: str) -> str:
    return _LOOSE_JOINER.sub("\u200d\u2060", harmless(text).expandtabs(4))


def _tidy(markdown: str) -> str:
    lines = _measurable(re.sub("[\u2028\u2029]", "\n", markdown)).split("\n")
    return "\n".join(line.rstrip() for line in lines).strip("\n")
