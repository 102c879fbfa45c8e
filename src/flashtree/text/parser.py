"""From a text's source to its tree, with values filled in and one cloze number asked or shown."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from flashtree.text.blocks import read_blocks
from flashtree.text.characters import tidy
from flashtree.text.cloze import NO_BLANK, Blank, Cloze, parse_cloze
from flashtree.text.cursor import Cursor, Edge, Filled, Gap, Insertion
from flashtree.text.plain import plain_text
from flashtree.text.spelling import code_span
from flashtree.text.templates import PLACEHOLDER, Filling, Placeholder, placeholder_of

Values = Mapping[Placeholder, Filling]


def cursor_over(source: str, macros: str = "", values: Values | None = None) -> Cursor:
    text = _tidy(source, values)
    return Cursor(text, _filled(text, values), macros)


def cloze_cursor(
    source: str, number: int, hidden: bool, macros: str = "", values: Values | None = None
) -> Cursor:
    cloze = parse_cloze(_tidy(source, values))
    asked = cloze.hidden_by(number)
    insertions = [
        *_edges(cloze, marked=set() if hidden else set(asked)),
        *_filled(cloze.text, values),
    ]
    if hidden:
        covered = bytearray(len(cloze.text) + 1)
        for blank in asked:
            covered[blank.start : blank.end] = b"\1" * (blank.end - blank.start)
        insertions = [each for each in insertions if not _is_covered(each, cloze, covered)]
        for blank in asked:
            hint = _plain(blank.hint, macros, values)
            insertions.append(Insertion(blank.start, blank.end, Gap(hint)))
    return Cursor(cloze.text, sorted(insertions, key=lambda each: each[:2]), macros)


def cursor_with_edges(source: str, macros: str, opens: str, parts: str, closes: str) -> Cursor:
    """Every blank's text is shown, between its numbers and its hint, spelled with these marks."""
    cloze = parse_cloze(_tidy(source, None))
    edges = []
    for start, end, edge in _edges(cloze, set()):
        assert isinstance(edge, Edge)
        numbers, _, _, hint = cloze.blanks[edge.blank]
        if edge.opens:
            text = f"{opens}c{','.join(map(str, sorted(numbers)))}{parts}"
        else:
            text = (hint and parts + _plain(hint, macros, None)) + closes
        edges.append(Insertion(start, end, edge._replace(text=text)))
    return Cursor(cloze.text, sorted(edges, key=lambda each: each.start), macros)


def _plain(source: str, macros: str, values: Values | None) -> str:
    return plain_text(read_blocks(cursor_over(source, macros, values)))


def _edges(cloze: Cloze, marked: set[Blank]) -> list[Insertion]:
    """Both edges of every blank. Where they meet, inner blanks close first and open last."""
    opening, closing = [], []
    for place, blank in enumerate(cloze.blanks):
        opening.append(Insertion(blank.start, blank.start, Edge(True, place, blank in marked)))
        closing.append(Insertion(blank.end, blank.end, Edge(False, place, blank in marked)))
    return [*reversed(closing), *opening]


def hidden_texts(source: str, number: int) -> Iterator[tuple[str, str]]:
    """What each blank with this number hides, as Markdown of its own, and what surrounds it."""
    cloze, settings = parse_cloze(source), _settings(source)
    asked = set(cloze.hidden_by(number))
    for place, blank in enumerate(cloze.blanks):
        if blank in asked:
            text, setting = cloze.text[blank.start : blank.end].strip(), settings.get(place, "")
            written = {
                "maths": f"${text}$",
                "words": rf"$\text{{{text}}}$",
                "code": code_span(text),
            }
            yield written.get(setting, text), setting


@lru_cache(maxsize=1)
def _settings(source: str) -> dict[int, str]:
    masks = {placeholder_of(inside): Filling("") for inside in PLACEHOLDER.findall(source)}
    cursor = cloze_cursor(source, NO_BLANK, False, values=masks)
    read_blocks(cursor)
    return cursor.settings


def _is_covered(insertion: Insertion, cloze: Cloze, covered: bytearray) -> bool:
    start, end, piece = insertion
    if isinstance(piece, Edge):
        start, end = cloze.blanks[piece.blank][1:3]
        return covered.find(0, start, end) < 0
    return covered.find(1, start, end) >= 0


def _tidy(source: str, values: Values | None) -> str:
    """Placeholders stay as they were written, since that is how their values are found."""
    pieces = PLACEHOLDER.split(source) if values else [source]
    tidied = (f"{{{{ {piece} }}}}" if n % 2 else tidy(piece) for n, piece in enumerate(pieces))
    return "".join(tidied).rstrip().lstrip("\n")


def _filled(text: str, values: Values | None) -> Iterator[Insertion]:
    for found in PLACEHOLDER.finditer(text) if values else ():
        placeholder = placeholder_of(found[1])
        value = (values or {}).get(placeholder) or Filling(found[0])
        yield Insertion(*found.span(), Filled(placeholder, value))
