"""What the blocks of the working share: headings, class marks and line breaking."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from flashtree.terminal.markdown.layout import Indented
from flashtree.terminal.text import plain

CHOSEN = "bold green"
STYLES = {"plain": "", "key": "bold", "chosen": CHOSEN, "aside": "dim"}
# Each class has a texture as well as a colour, so that nothing is lost without colour.
CLASS_MARKS = "█░▒╱+○╲×=#"
CLASS_COLOURS = ("blue", "yellow", "magenta", "green", "red", "cyan")


def section(title: str, *parts: RenderableType, aside: str = "") -> RenderableType:
    heading = Flow([label(title, "bold"), *([label(aside, "dim")] if aside else [])], gap="  ")
    return Group(heading, Indented(Group(*parts), 2))


def label(text: str, style: str = "") -> Text:
    """Text that may be a user's, on one line."""
    return plain(text.replace("\n", " ").replace("\t", " "), style)


def note(text: str) -> Text:
    return label(text, "dim")


def class_mark(number: int, width: int = 1) -> Text:
    return Text(CLASS_MARKS[number] * width, CLASS_COLOURS[number % len(CLASS_COLOURS)])


def legend(entries: Iterable[tuple[Text, str]]) -> RenderableType:
    return Flow([Text.assemble(mark, " ", label(name)) for mark, name in entries], gap="   ")


@dataclass
class Flow:
    """Pieces on one line where they fit. A line breaks between pieces before it breaks inside."""

    pieces: Sequence[Text]
    gap: str = " "
    indent: str = ""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return self.lines(options.max_width)

    def lines(self, width: int) -> Iterator[Text]:
        line = Text()
        for piece in self.pieces:
            if not line:
                line = Text.assemble(piece)
            elif line.cell_len + len(self.gap) + piece.cell_len <= width:
                line = Text.assemble(line, self.gap, piece)
            else:
                yield line
                line = Text.assemble(self.indent, piece)
        yield line
