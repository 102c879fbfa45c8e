"""The part that a command makes of its arguments, once they are read."""

import unicodedata

from flashtree.text.maths.model import (
    Binomial,
    Bracketed,
    Fraction,
    Grid,
    Kind,
    Node,
    Row,
    Scripted,
    Symbol,
)


def spelled(row: Row) -> str | None:
    """The row as one word, if it holds nothing but symbols."""
    letters = [node.text for node in row if isinstance(node, Symbol)]
    return "".join(letters) if len(letters) == len(row) else None


def as_kind(row: Row, kind: Kind) -> Row:
    """The row as one symbol of this kind, if it can be spelled."""
    name = spelled(row)
    return row if name is None else (Symbol(name, kind, upright=name.isalpha()),)


def stacked(infix: str, top: Row, bottom: Row) -> Node:
    if infix == r"\atop":
        return Grid(((top,), (bottom,)), "c", equations=True)
    return Fraction(top, bottom) if infix == r"\over" else Binomial(top, bottom)


def array(columns: str, rows: tuple[tuple[Row, ...], ...]) -> Grid:
    """A rule between columns becomes a column of bars."""
    ruled = [list(cells) for cells in rows]
    for place in (place for place, column in enumerate(columns) if column == "|"):
        for cells in (cells for cells in ruled if place < len(cells)):
            cells.insert(place, (Symbol("|"),))
    return Grid(tuple(map(tuple, ruled)), columns.replace("|", "c") or "c")


def accented(row: Row, mark: str, word: str) -> Node:
    match row if mark else None:
        case (Symbol(text, Kind.VALUE),) if len(text) == 1 or (
            text.isdecimal() and word == "overline"
        ):
            return Symbol(unicodedata.normalize("NFC", "".join(each + mark for each in text)))
        case (Scripted(Symbol(text, Kind.VALUE) as base, below, ()),) if len(text) == 1:
            return Scripted(accented((base,), mark, word), below)
    # A mark on each letter would turn "not (A and B)" into "not A and not B".
    return Bracketed(f"{word}(", row, ")")
