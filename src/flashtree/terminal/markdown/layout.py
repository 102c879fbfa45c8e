"""Fitting text to a width without losing any of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

_LEAST_ROOM = 8


def folding(text: str) -> Text:
    """Text that wraps even inside a table column that would crop it."""
    return Text(text, overflow="fold", no_wrap=False)


def wrapped(console: Console, text: Text, width: int) -> Iterator[Text]:
    for line in text.wrap(console, max(width, 2), overflow="fold", no_wrap=False):
        line.rstrip()
        yield line


def segments(console: Console, *parts: Text) -> Iterator[Segment]:
    """One line that is known to fit."""
    yield from Text.assemble(*parts).render(console, end="\n")


@dataclass
class Indented:
    """Content to the right of a list marker, or of an empty margin."""

    content: RenderableType
    indent: int
    marker: str = ""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        spare = options.max_width - len(self.marker) - _LEAST_ROOM
        lead = " " * max(0, min(self.indent, spare)) + self.marker
        inner = options.update(width=max(options.max_width - len(lead), 2), height=None)
        for line in Segment.split_lines(console.render(self.content, inner)):
            yield from (Segment(lead), *line, Segment.line())
            lead = " " * len(lead)
