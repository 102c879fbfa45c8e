"""What the sections of the working share: headings, numbers, class marks and line breaking."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from flashtree.terminal.markdown.layout import Indented
from flashtree.terminal.text import plain

RESULT = "bold green"
CRITERIA = {
    "gini": "Gini impurity",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "squared error",
    "absolute_error": "absolute error",
}
CENTRES = {"squared_error": "mean", "absolute_error": "median"}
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


def given(value: float) -> str:
    """A number from the data, as it was written."""
    return f"{value + 0.0:.9g}"


def decimals(values: Iterable[float]) -> int:
    """Three decimals; more to give small numbers three digits, and fewer for large ones."""
    largest = max(map(abs, values), default=0)
    digits = math.floor(math.log10(largest)) + 1 if largest else 0
    return max(0, 3 - digits if digits < 0 else 3 if digits <= 3 else 5 - digits)


def rounded(value: float, extra_digits: int = 0) -> str:
    return given(round(value, decimals([value]) + extra_digits))


def aligned(values: Sequence[float]) -> list[str]:
    """A column of numbers with the same decimals."""
    places = decimals(values)
    form = f"z.{places}f" if places < 9 and max(map(abs, values)) < 1e12 else ".2e"
    return [format(value, form) for value in values]


def listed(items: Iterable[str], cut: bool = False) -> str:
    return "[" + ", ".join([*items, *["…"] * cut]) + "]"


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
