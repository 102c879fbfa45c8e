"""Handing out a text piece by piece, with its values filled in and its blanks hidden or marked.

Structure is read from the text as the author wrote it, with placeholders masked and blanks filled
in. Only then do values and gaps take their places, so neither can change what is around it.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from flashtree.text.characters import tidy
from flashtree.text.spans import MASK
from flashtree.text.templates import Filling, Placeholder

if TYPE_CHECKING:
    from flashtree.text.maths.macros import Macro


class Filled(NamedTuple):
    placeholder: Placeholder
    value: Filling

    @property
    def text(self) -> str:
        return tidy(self.value.text)


class Gap(NamedTuple):
    """A blank that is being asked."""

    hint: str

    @property
    def text(self) -> str:
        return f"[{self.hint or '...'}]"


class Edge(NamedTuple):
    """Where a blank whose text is shown opens or closes."""

    opens: bool
    blank: int  # its place among the text's blanks
    marked: bool = False
    text: str = ""  # to write here, for a format that has blanks of its own


Piece: TypeAlias = str | Filled | Gap | Edge


class Insertion(NamedTuple):
    start: int
    end: int
    piece: Filled | Gap | Edge


class Cursor:
    """Ranges are to be taken in reading order."""

    def __init__(self, text: str, insertions: Iterable[Insertion] = (), macros: str = "") -> None:
        self.text = text
        self.macros = macros
        self.defined: dict[str, Macro] = {}  # by the formulas read so far
        self.marked = False  # whether the place reached is within a marked blank
        self.settings: dict[int, str] = {}  # what surrounds each blank: code, maths or words
        self.ranges: list[tuple[str, int, int]] = []  # of the code, maths and links read so far
        self.rewrites: list[tuple[int, int, str]] = []  # these give the Markdown of what is shown
        self._pending = deque(insertions)
        self._position = 0
        self._values = {each.start: each for each in self._pending if type(each.piece) is Filled}
        self.masked = _masked(text, self._values.values())
        # A hidden line break, list marker or table must not show in the layout of the question.
        self.layout = _masked(self.masked, (i for i in self._pending if type(i.piece) is Gap))

    def value_at(self, start: int, end: int) -> Filling | None:
        """The value of the placeholder that takes up just this range."""
        found = self._values.get(start)
        is_whole = found and found.end == end
        return found.piece.value if found and is_whole and type(found.piece) is Filled else None

    def hides(self, start: int, end: int) -> bool:
        """Whether the range lies within a gap that has been handed out."""
        return end <= self._position and start < end

    def is_as_written(self, start: int, end: int) -> bool:
        return self._position <= start and not (self._pending and self._pending[0].start <= end)

    def take(self, start: int, end: int) -> Iterator[tuple[int, int, Piece]]:
        """What the range shows, and where, after anything that lay in the markup before it."""
        position = max(start, self._position)
        while self._pending and self._pending[0].start <= end:
            first, last, piece = self._pending.popleft()
            if position < first:
                yield position, first, self.text[position:first]
            if type(piece) is Edge and piece.marked:
                self.marked = piece.opens
            if type(piece) is Gap:
                self.rewrites.append((first, last, ""))
            yield first, last, piece
            self._position = max(self._position, last)
            position = max(position, last)
        if position < end:
            yield position, end, self.text[position:end]

    def verbatim(self, start: int, end: int) -> str:
        """What a range shows when no markup is read in it."""
        pieces = []
        for place, _, piece in self.take(start, end):
            if type(piece) is Edge and piece.opens and place >= start:
                self.settings[piece.blank] = "code"
            pieces.append(piece if isinstance(piece, str) else piece.text)
        return "".join(pieces)

    def markdown(self) -> str:
        return _spliced(self.text, sorted(self.rewrites, key=lambda each: each[:2]))


def _masked(text: str, insertions: Iterable[Insertion]) -> str:
    return _spliced(text, ((start, end, MASK * (end - start)) for start, end, _ in insertions))


def _spliced(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, replacement in replacements:
        pieces += text[position:start], replacement
        position = max(position, end)
    return "".join(pieces) + text[position:]
