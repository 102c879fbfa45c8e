"""Draw the card in hand. A terminal shows one card at a time; a pipe gets a transcript.

The ordinary screen is used, not the alternate one, so that a long card can be scrolled back.
"""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from flashtree.terminal.console import err, is_interactive, out
from flashtree.terminal.text import plain

_WIDEST = 100
_CLEAR = "\x1b[H\x1b[J"
_BAR_CELLS = 16


class Screen:
    def __init__(self) -> None:
        self.redraws = is_interactive() and not out.is_dumb_terminal
        self._blocks: list[RenderableType] = []
        self._footer: Sequence[RenderableType] = ()
        self._printed = 0
        self._notices: list[RenderableType] = []
        self._is_cleared = False

    @property
    def width(self) -> int:
        return min(out.width, _WIDEST)

    def notice(self, message: RenderableType) -> None:
        """Show a diagnostic, at the top of the next page."""
        if self.redraws:
            self._notices.append(message)
        else:
            err.print(message, soft_wrap=isinstance(message, Text))

    def new_page(self, *blocks: RenderableType) -> None:
        self._blocks, self._printed, self._notices = [*self._notices, *blocks], 0, []

    def add(self, *blocks: RenderableType) -> None:
        self._blocks += blocks

    def boxed(self, *parts: RenderableType, style: str, title: str = "") -> RenderableType:
        if not self.redraws:
            return Group(*parts)
        label = plain(title, style) if title else None
        return Panel(
            Group(*parts), border_style=style, title=label, title_align="left", padding=(0, 2)
        )

    def draw(self, *footer: RenderableType) -> None:
        """Show the page as it now stands, above a footer that the next drawing replaces."""
        self._footer = footer
        blocks = self._blocks if self.redraws else self._blocks[self._printed :]
        self._printed = len(self._blocks)
        with out.capture() as page:
            out.print(Group(*blocks, *footer), width=self.width)
        out.file.write(self._clearing() + page.get())
        out.file.flush()

    def redraw(self) -> None:
        self.draw(*self._footer)

    def _clearing(self) -> str:
        if not self.redraws:
            return ""
        # The first time, scroll what was on the screen into the history instead of erasing it.
        scroll = "" if self._is_cleared else "\n" * (out.height - 1)
        self._is_cleared = True
        return scroll + _CLEAR


def header(deck: str, status: str, done: int, total: int, width: int) -> Text:
    """The deck and the card's standing on the left, progress through the queue on the right."""
    cells = min(_BAR_CELLS, width // 5)
    filled = cells * done // total
    bar = Text.assemble(
        ("━" * filled, "cyan"), ("─" * (cells - filled), "dim"), f" {done + 1}/{total}"
    )
    name = plain(deck, "bold")
    name.truncate(max(4, width - len(bar) - len(status) - 6), overflow="ellipsis")
    left = Text.assemble(" ", name, (f" · {status}", "dim"))
    return Text.assemble(left, " " * max(1, width - left.cell_len - len(bar) - 1), bar)


def key_help(keys: Sequence[tuple[str, str]], width: int, styles: Sequence[str] = ()) -> Text:
    """Keys and what they do, wrapped between one key and the next."""
    lines = [Text()]
    for number, (key, meaning) in enumerate(keys):
        key_style, style = (f"bold {styles[number]}", styles[number]) if styles else ("bold", "dim")
        item = Text.assemble(" ", (key, key_style), " ", (meaning, style), " ")
        if lines[-1].cell_len + item.cell_len > width:
            lines.append(Text())
        lines[-1].append(item)
    return Text("\n").join(lines)
