"""A picture as the escape sequences that draw it. Any run of its rows can be drawn alone."""

import io
from base64 import b64encode
from functools import cache
from itertools import groupby
from math import ceil
from pathlib import Path

from PIL import Image
from rich.color import Color

from flashtree.terminal.media.display import Display
from flashtree.terminal.media.images import read_picture
from flashtree.terminal.media.painting import Drawing

_USUAL_CELL_HEIGHT = 16  # pixels. A screen with twice as many gets the picture at twice its size
_FIXED_COLOURS = range(16, 256)  # those of a 256-colour terminal that no theme changes
_KITTY_CHUNK = 4096
_SIXEL_COLOURS = 96  # each one more makes a photograph longer to send
_SIXEL_BAND, _LARGEST_SIXEL = 6, 1000  # pixels; xterm crops what is larger


def drawing_of(source: Path | bytes, display: Display, columns: int, rows: int) -> Drawing:
    """At its own size, or as large as fits. Raises UnreadablePicture."""
    width, height = columns * display.cell[0], rows * display.cell[1]
    if display.protocol == "sixel":
        width, height = min(width, _LARGEST_SIXEL), min(height, _LARGEST_SIXEL)
    image = read_picture(source, (width, height))
    zoom = min(display.cell[1] // _USUAL_CELL_HEIGHT, width / image.width, height / image.height)
    if zoom > 1:
        image = image.resize((int(image.width * zoom), int(image.height * zoom)))
    size = ceil(image.width / display.cell[0]), ceil(image.height / display.cell[1])
    kind = {"kitty": _Kitty, "sixel": _Sixel, "blocks": _HalfBlocks}[display.protocol]
    return kind(image, display, *size)


class _HalfBlocks(Drawing):
    """Two pixels to a character: the ink of `▀` and the background below it."""

    def __init__(self, image: Image.Image, display: Display, columns: int, rows: int) -> None:
        super().__init__(columns, rows)
        pixels = _colour_codes(image.resize((columns, rows * 2), Image.Resampling.NEAREST), display)
        lines = [pixels[at : at + columns] for at in range(0, len(pixels), columns)]
        self._rows = [
            "".join(
                f"\x1b[38;{upper};48;{lower}m" + "▀" * len(list(run))
                for (upper, lower), run in groupby(zip(*pair, strict=True))
            )
            for pair in zip(lines[::2], lines[1::2], strict=True)
        ]

    def sequence(self, first: int, stop: int) -> str:
        return f"\x1b[{self.columns}D\x1b[B".join(self._rows[first:stop]) + "\x1b[0m"


def _colour_codes(image: Image.Image, display: Display) -> list[str]:
    if display.colours > _FIXED_COLOURS.stop:
        data = image.tobytes()
        return ["2;{};{};{}".format(*data[at : at + 3]) for at in range(0, len(data), 3)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(
        [level for n in _FIXED_COLOURS for level in Color.from_ansi(n).get_truecolor()]
    )
    nearest = image.quantize(palette=palette, dither=Image.Dither.NONE)
    return [f"5;{_FIXED_COLOURS[number]}" for number in nearest.tobytes()]


class _Kitty(Drawing):
    eraser = "\x1b_Ga=d,d=A,q=2\x1b\\"

    def __init__(self, image: Image.Image, display: Display, columns: int, rows: int) -> None:
        super().__init__(columns, rows)
        self._height, self._cell_height = image.height, display.cell[1]
        image.quantize(display.colours).save(png := io.BytesIO(), "PNG")
        data = b64encode(png.getvalue()).decode()
        *chunks, last = (data[at : at + _KITTY_CHUNK] for at in range(0, len(data), _KITTY_CHUNK))
        self._data = "".join(f"m=1;{chunk}\x1b\\\x1b_G" for chunk in chunks) + f"m=0;{last}\x1b\\"

    def sequence(self, first: int, stop: int) -> str:
        top, bottom = first * self._cell_height, min(stop * self._cell_height, self._height)
        # Show this PNG, with no reply (q) and no move of the cursor (C).
        return f"\x1b_Ga=T,f=100,q=2,C=1,y={top},h={bottom - top},{self._data}"


class _Sixel(Drawing):
    """Bands six pixels high. Each is drawn once for each of its colours."""

    def __init__(self, image: Image.Image, display: Display, columns: int, rows: int) -> None:
        super().__init__(columns, rows)
        self._size, self._cell_height = image.size, display.cell[1]
        image = image.quantize(min(display.colours, _SIXEL_COLOURS), Image.Quantize.FASTOCTREE)
        levels = [round(level / 2.55) for level in image.getpalette() or ()]
        self._palette = "".join(
            "#{};2;{};{};{}".format(number, *levels[3 * number : 3 * number + 3])
            for number in range(max(image.tobytes()) + 1)
        )
        data, step = image.tobytes(), image.width * _SIXEL_BAND
        self._bands = [_band(data[at : at + step], image.width) for at in range(0, len(data), step)]

    def sequence(self, first: int, stop: int) -> str:
        start = first * self._cell_height // _SIXEL_BAND
        bands = self._bands[start : start + (stop - first) * self._cell_height // _SIXEL_BAND]
        width, height = self._size
        height = min(len(bands) * _SIXEL_BAND, height - start * _SIXEL_BAND)
        return f'\x1bP0;1q"1;1;{width};{height}{self._palette}{"-".join(bands)}\x1b\\'


def _band(pixels: bytes, width: int) -> str:
    import numpy as np

    lines = np.frombuffer(pixels, np.uint8).reshape(-1, width)
    colours = np.unique(lines)
    # A row for each colour, and in each column a bit for each line that has that colour there.
    bits = np.zeros((len(colours), width), np.uint8)
    for number, line in enumerate(lines):
        bits[np.searchsorted(colours, line), np.arange(width)] |= 1 << number
    is_start = np.ones(bits.shape, bool)
    is_start[:, 1:] = bits[:, 1:] != bits[:, :-1]
    starts = np.flatnonzero(is_start)
    lengths = np.diff(starts, append=bits.size)
    runs = list(map(_run, bits.ravel()[starts].tolist(), lengths.tolist()))
    ends = np.cumsum(is_start.sum(axis=1))
    stops = ends - (bits[:, -1] == 0)  # an empty run at the end need not be sent
    return "$".join(
        f"#{colour}{''.join(runs[start:stop])}"
        for colour, start, stop in zip(colours, [0, *ends], stops, strict=False)
    )


@cache
def _run(bits: int, length: int) -> str:
    character = chr(ord("?") + bits)
    return f"!{length}{character}" if length > 3 else character * length
