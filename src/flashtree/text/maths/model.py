"""The parts of a formula."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple, TypeAlias


class Unsupported(Exception):
    """The formula holds something that could not be shown with the same meaning, as it says."""


class Kind(Enum):
    """What a part does in its row, which decides the spaces and brackets around it."""

    VALUE = auto()
    SIGN = auto()  # the minus of -x
    OPERATOR = auto()
    RELATION = auto()
    SEPARATOR = auto()
    FUNCTION = auto()  # sin, and the integrals
    ITERATOR = auto()  # sum, lim and the others whose limits go above and below
    SPACE = auto()


class Symbol(NamedTuple):
    text: str
    kind: Kind = Kind.VALUE
    upright: bool = False  # a letter that is no variable, and so is not set in italics


class Fraction(NamedTuple):
    top: Row
    bottom: Row


class Binomial(NamedTuple):
    top: Row
    bottom: Row


class Root(NamedTuple):
    body: Row
    degree: Row


class Scripted(NamedTuple):
    base: Node
    below: Row = ()
    above: Row = ()


class Bracketed(NamedTuple):
    """A row between two brackets, either of which may be empty."""

    left: str
    body: Row
    right: str


class Grid(NamedTuple):
    """A matrix, cases, or lines of equations. `aligns` repeats l, c or r across the columns."""

    rows: tuple[tuple[Row, ...], ...]
    aligns: str
    equations: bool = False


Node: TypeAlias = Symbol | Fraction | Binomial | Root | Scripted | Bracketed | Grid
Row: TypeAlias = tuple[Node, ...]

NOTHING = Symbol("")
THIN_SPACE = Symbol(" ", Kind.SPACE)
WIDE_SPACE = Symbol("   ", Kind.SPACE)


def kind_of(node: Node) -> Kind:
    if isinstance(node, Scripted):
        return kind_of(node.base)
    return node.kind if isinstance(node, Symbol) else Kind.VALUE


def is_tall(node: Node) -> bool:
    """Whether brackets grow around it. They do not for a mere script."""
    match node:
        case Scripted(base):
            return kind_of(base) is Kind.ITERATOR or is_tall(base)
        case Bracketed(_, body, _):
            return any(map(is_tall, body))
    return not isinstance(node, Symbol)


def separates_terms(node: Node) -> bool:
    """Whether this binds more loosely than a product, as +, = and a comma do."""
    if isinstance(node, Symbol) and node.text in ("+", "−", "±", "∓"):
        return True
    return kind_of(node) in (Kind.RELATION, Kind.SEPARATOR)


def terms_of(row: Row) -> list[Row]:
    """The row, cut before each relation, plus and minus."""
    terms: list[list[Node]] = [[]]
    for node in row:
        if separates_terms(node) and kind_of(node) in (Kind.OPERATOR, Kind.RELATION):
            terms.append([])
        terms[-1].append(node)
    return [tuple(term) for term in terms if term]


def equation_rows(grid: Grid) -> list[Row]:
    """Each line of equations as one row, without its alignment."""
    rows = []
    for cells in grid.rows:
        row: list[Node] = []
        for column, cell in enumerate(cells):
            if row and column % 2 == 0:
                row.append(WIDE_SPACE)
            row.extend(cell)
        rows.append(tuple(row))
    return rows
