"""How this terminal can show a picture."""

import os
import struct
import threading
from typing import NamedTuple

from flashtree.terminal.console import out
from flashtree.terminal.queries import query

_PROTOCOLS = ("kitty", "sixel", "blocks", "off")
_SPEAK_KITTY = ("xterm-kitty", "xterm-ghostty")
_SIXEL_ATTRIBUTE, _COLOUR_COUNT = "4", "\x1b[?1;1;0S"
_MOST_COLOURS = 256
_HALF_BLOCKS = (1, 2)


class Display(NamedTuple):
    protocol: str
    cell: tuple[int, int] = _HALF_BLOCKS  # the width and height of a character, in pixels
    colours: int = _MOST_COLOURS


_sixel_colours: int | None = None  # until the terminal has been asked; 0 if it has no sixel


def current_display() -> Display | None:
    """None where a picture is named instead: in a pipe, or without colour."""
    wanted, term = os.environ.get("FLASHTREE_PICTURES"), os.environ.get("TERM", "")
    if wanted == "off" or not out.file.isatty() or out.is_dumb_terminal or out.legacy_windows:
        return None
    if wanted != "blocks" and (cell := _cell_size()):
        if wanted in _PROTOCOLS:
            return Display(wanted, cell)
        # A multiplexer cannot tell what the terminal around it can do.
        if not term.startswith(("tmux", "screen")) and "TMUX" not in os.environ:
            if term in _SPEAK_KITTY:
                return Display("kitty", cell)
            if colours := _ask_for_sixel():
                return Display("sixel", cell, colours)
    if out.no_color or not out.color_system:
        return None
    return Display("blocks", colours=2**24 if out.color_system == "truecolor" else _MOST_COLOURS)


def _cell_size() -> tuple[int, int] | None:
    if os.name != "posix":
        return None
    import fcntl
    import termios

    size = fcntl.ioctl(out.file, termios.TIOCGWINSZ, bytes(8))
    rows, columns, width, height = struct.unpack("4H", size)
    return (width // columns, height // rows) if 0 < columns < width and 0 < rows < height else None


def _ask_for_sixel() -> int | None:
    """Only the thread that reads the keys may ask."""
    global _sixel_colours
    if _sixel_colours is not None or threading.current_thread() is not threading.main_thread():
        return _sixel_colours
    if (replies := query()) is None:
        return None
    if _SIXEL_ATTRIBUTE not in replies.get("c", [])[1:]:
        _sixel_colours = 0
    elif (replies := query(_COLOUR_COUNT)) is not None:
        match replies.get("S"):
            case ["1", "0", count] if count:
                _sixel_colours = min(int(count), _MOST_COLOURS)
            case _:
                _sixel_colours = _MOST_COLOURS
    return _sixel_colours
