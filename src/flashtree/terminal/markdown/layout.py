"""Fitting text to a width without losing any of it."""

import re
from collections.abc import Iterator

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

_LEAST_ROOM = 8


def measurable(text: str) -> str:
    """rich gives no width to whatever follows a joiner, so one that ends a word gets a filler."""
    return re.sub("\u200d(?=[\n -~]|\\Z)", "\u200d\u2060", text) if "\u200d" in text else text


def folding(text: str) -> Text:
    """Text that wraps even inside a table column that would crop it."""
    return Text(measurable(text), overflow="fold", no_wrap=False)


def wrapped(console: Console, text: Text, width: int) -> Iterator[Text]:
    for line in text.wrap(console, max(width, 2), overflow="fold", no_wrap=False):
        line.rstrip()
        yield line


def segments(console: Console, *parts: Text) -> Iterator[Segment]:
    """One line that is known to fit."""
    yield from Text.assemble(*parts).render(console, end="\n")


class Indented:
    """Content to the right of a list marker, or of an empty margin."""

    def __init__(self, content: RenderableType, indent: int, marker: str = "") -> None:
        self.content = content
        self.indent = indent
        self.marker = marker

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        spare = options.max_width - len(self.marker) - _LEAST_ROOM
        lead = " " * max(0, min(self.indent, spare)) + self.marker
        inner = options.update(width=max(options.max_width - len(lead), 2), height=None)
        for line in Segment.split_lines(console.render(self.content, inner)):
            yield from (Segment(lead), *line, Segment.line())
            lead = " " * len(lead)
