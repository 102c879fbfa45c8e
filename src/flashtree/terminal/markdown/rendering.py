"""A card's blocks as things that rich can draw, or as one string."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.rule import Rule
from rich.text import Text

from flashtree.terminal.markdown.blocks import (
    Block,
    Divider,
    Fence,
    Heading,
    Paragraph,
    Table,
    Verbatim,
    blocks,
)
from flashtree.terminal.markdown.code import Code
from flashtree.terminal.markdown.layout import Indented, folding
from flashtree.terminal.markdown.spans import pieces, styled
from flashtree.terminal.markdown.tables import Columns

_FORMULA_INDENT = 2
_SENTENCE_END = re.compile(r"[.,;](?!\S)")


@dataclass
class _Formula:
    source: str
    stop: str  # the punctuation that follows it

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from flashtree.terminal.maths.formula import display_formula

        lines = display_formula(self.source + self.stop, options.max_width)
        yield folding("\n".join(lines) if lines else f"$${self.source}$${self.stop}")


def render(source: str) -> RenderableType:
    return Group(*map(_rendered, blocks(source)))


def flatten(source: str) -> str:
    return " ".join(map(_flattened, blocks(source)))


def _rendered(block: Block) -> RenderableType:
    match block:
        case Paragraph(text, indent, marker):
            first, *others = _around_formulas(text)
            content = Group(first, *(each for part in others for each in (Text(), part)))
            lead = f"{marker} " if marker else ""
            return Indented(content, indent, lead) if indent or marker else content
        case Heading(text):
            return _bold(styled(text))
        case Verbatim(text):
            return folding(text)
        case Divider():
            return Rule(style="dim")
        case Fence(code, language, indent):
            return Indented(Code(code, language), indent)
        case Table(rows, aligns):
            header, *body = ([styled(cell) for cell in row] for row in rows)
            return Columns([[_bold(cell) for cell in header], *body], aligns)


def _flattened(block: Block) -> str:
    match block:
        case Paragraph(text, _, marker):
            return f"{marker} {styled(text).plain}"
        case Heading(text):
            return styled(text).plain
        case Verbatim(text) | Divider(text) | Fence(text):
            return text
        case Table(rows):
            return "; ".join(" | ".join(styled(cell).plain for cell in row) for row in rows)


def _bold(text: Text) -> Text:
    text.stylize("bold")
    return text


def _around_formulas(paragraph: str) -> Iterator[RenderableType]:
    """The paragraph's text, with each display formula as a part of its own."""
    position = 0
    for piece in pieces(paragraph):
        if piece.kind != "display":
            continue
        before = paragraph[position : piece.start]
        if before.strip():
            yield styled(before.strip() if position else before.rstrip())
        stop = _SENTENCE_END.match(paragraph, piece.end)
        yield Indented(_Formula(piece.content, stop[0] if stop else ""), _FORMULA_INDENT)
        position = stop.end() if stop else piece.end
    if rest := paragraph[position:].lstrip() if position else paragraph:
        yield styled(rest)
