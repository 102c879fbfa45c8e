"""Reading LaTeX into the parts of a formula. Anything unknown raises Unsupported."""

import re
import unicodedata

from flashtree.text.maths import symbols
from flashtree.text.maths.model import (
    NOTHING,
    THIN_SPACE,
    Binomial,
    Bracketed,
    Fraction,
    Grid,
    Kind,
    Node,
    Root,
    Row,
    Scripted,
    Symbol,
    Unsupported,
    kind_of,
)
from flashtree.text.maths.rows import PRIME, RowBuilder

MAX_LENGTH = 4000
MAX_DEPTH = 32

_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|.|\Z)", re.DOTALL)
_WORDS = re.compile(r"\s*\{((?:[^\\{}$]|\\[ %$#&_{}])*)\}")
_ROW_SPACING = re.compile(r"\[-?[\d.]+ ?(?:pt|em|ex|mm|cm)\]")
# A space before a word, or after a word or a closing bracket; not the one in `x y`.
_TYPED_SPACE = re.compile(r"\s+[^\W\d_]{2}|(?:(?<=[^\W\d_]{2}|[_^].)|(?<=[)\]}]))\s+[^\W_]")
_THOUSANDS = re.compile(r"(?<=\d,)\d")
_END = ""
_ROW_ENDS = {_END, "}", "&", "\\\\", r"\right", r"\end"}


def parse(source: str) -> Row:
    if len(source) > MAX_LENGTH:
        raise Unsupported("too long")
    lines = _Parser(source).equations(_END)
    [first, *others] = lines.rows
    row = first[0] if len(first) == 1 and not others else (lines,)
    if not row:
        raise Unsupported("empty")
    return row


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0
        self.depth = 0
        self.font = ""

    def match(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.source, self.position)
        if not found:
            raise Unsupported(self.source[self.position :])
        self.position = found.end()
        return found[1]

    def take(self) -> str:
        return self.match(_TOKEN)

    def peek(self) -> str:
        start = self.position
        token = self.take()
        self.position = start
        return token

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        if found:
            self.take()
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise Unsupported(f"missing {token}")

    def row(self, until: str = _END) -> Row:
        row = RowBuilder()
        outer_depth = self.depth
        while (token := self.peek()) not in _ROW_ENDS and token != until:
            self.take()
            self.descend_to(outer_depth + 1 + len(row.open))
            if token == "^":
                row.attach(above=self.argument())
            elif token == "_":
                row.attach(below=self.argument())
            elif token == r"\over" and not row.open:
                row = RowBuilder(Fraction(tuple(row.nodes), self.row(until)))
            elif token == "'":
                row.attach(above=(PRIME,))
            else:
                for node in self.part(token):
                    row.add(node)
            # TeX drops a typed space, but `f(x) dx` and a cloze's hint read better with it.
            spaced = _TYPED_SPACE.match(self.source, self.position)
            if spaced and not token[1:].isalpha() and row.ends_with_value():
                row.add(THIN_SPACE)
        self.depth = outer_depth
        return tuple(row.nodes)

    def row_until(self, closer: str) -> Row:
        row = self.row(closer)
        self.expect(closer)
        return row

    def argument(self) -> Row:
        token = self.take()
        if token == "{":
            return self.row_until("}")
        if not (nodes := self.part(token)):
            raise Unsupported(token)
        return nodes

    def descend_to(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise Unsupported("nested too deeply")
        self.depth = depth

    def part(self, token: str) -> Row:
        self.descend_to(self.depth + 1)
        nodes = self.group() if token == "{" else self.symbol(token) or self.command(token)
        self.depth -= 1
        return nodes

    def group(self) -> Row:
        """Braces are invisible, so their parts join the row around them."""
        match self.row_until("}"):
            case ():
                return (NOTHING,)
            case (Symbol(text, Kind.SEPARATOR),):  # 1{,}000
                return (Symbol(text),)
            case (*_, Scripted(above=(_, *_))) as row if self.peek() in ("^", "_", "'"):
                return (Bracketed("(", row, ")"),)
            case row:
                return row

    def symbol(self, token: str) -> Row:
        if token == "," and _THOUSANDS.match(self.source, self.position):
            return (Symbol(token),)
        if token == "*" and self.peek() == "*":
            raise Unsupported("**")
        if token in symbols.SYMBOLS:
            text, kind = symbols.SYMBOLS[token]
        elif len(token) == 1 and token not in "\\}^_&#$":
            text, kind = token, Kind.VALUE
        else:
            return ()
        return (Symbol(symbols.in_font(text, self.font) if len(text) == 1 else text, kind),)

    def command(self, name: str) -> Row:
        if name in symbols.IGNORED:
            return ()
        if name in symbols.FONTS:
            return self.in_font(symbols.FONTS[name])
        if name in symbols.ACCENTS:
            return (_accented(self.argument(), *symbols.ACCENTS[name]),)
        return (self.structure(name),)

    def structure(self, name: str) -> Node:
        match name[1:]:
            case "frac" | "dfrac" | "tfrac" | "cfrac":
                return Fraction(self.argument(), self.argument())
            case "binom" | "dbinom" | "tbinom":
                return Binomial(self.argument(), self.argument())
            case "sqrt":
                degree = self.row_until("]") if self.accept("[") else ()
                return Root(self.argument(), degree)
            case "text" | "textrm" | "textit" | "texttt" | "textsf" | "textnormal" | "mbox":
                return Symbol(self.words())
            case "textbf":
                return Symbol("".join(symbols.in_font(letter, "BOLD") for letter in self.words()))
            case "operatorname":
                kind = Kind.ITERATOR if self.accept("*") else Kind.FUNCTION
                return Symbol(_spelled(self.argument()), kind)
            case "underset":
                return self.labelled(below=self.argument())
            case "overset" | "stackrel":
                return self.labelled(above=self.argument())
            case "pmod":
                return Bracketed(" (", (Symbol("mod "), *self.argument()), ")")
            case "not":
                return _negated(self.argument())
            case "left":
                return Bracketed(self.bracket(), self.row_until(r"\right"), self.bracket())
            case "begin":
                return self.environment(self.words())
        raise Unsupported(name)

    def words(self) -> str:
        return re.sub(r"\s+", " ", self.match(_WORDS).replace("\\", ""))

    def in_font(self, font: str) -> Row:
        outer, self.font = self.font, font
        row = self.argument()
        self.font = outer
        is_word = all(isinstance(node, Symbol) and node.text.isalpha() for node in row)
        return (Symbol(_spelled(row)),) if font == symbols.UPRIGHT and is_word else row

    def labelled(self, below: Row = (), above: Row = ()) -> Node:
        """Only a relation, a sum or a name such as argmax: on a value, a label reads as a power."""
        row = RowBuilder()
        match self.argument():
            case (node,) if kind_of(node) in (Kind.RELATION, Kind.ITERATOR):
                row.add(node)
            case name if re.fullmatch("[a-z ]{3,}", _spelled(name)):
                row.add(Symbol(_spelled(name), Kind.ITERATOR))
            case _:
                raise Unsupported("a label on a value")
        row.attach(below, above)
        return row.nodes[0]

    def bracket(self) -> str:
        text = _spelled(self.symbol(self.take()))
        if len(text) != 1 or text not in "()[]{}⟨⟩⌊⌋⌈⌉|‖<>.":
            raise Unsupported(text)
        return {".": "", "<": "⟨", ">": "⟩"}.get(text, text)

    def environment(self, name: str) -> Node:
        node: Node
        if name.removesuffix("*") in symbols.EQUATIONS:
            node = self.equations(r"\end")
        elif name in symbols.MATRICES:
            left, right, aligns = symbols.MATRICES[name]
            grid = Grid(self.cells(r"\end"), aligns)
            node = Bracketed(left, (grid,), right) if left else grid
        elif name == "array" and re.fullmatch("[lcr]+", aligns := self.words().replace(" ", "")):
            node = Grid(self.cells(r"\end"), aligns)
        else:
            raise Unsupported(name)
        if self.words() != name:
            raise Unsupported(name)
        return node

    def equations(self, closer: str) -> Grid:
        rows = self.cells(closer)
        return Grid(rows, "rl" if max(map(len, rows)) > 1 else "l", equations=True)

    def cells(self, closer: str) -> tuple[tuple[Row, ...], ...]:
        rows = [[self.row()]]
        while not self.accept(closer):
            if self.accept("&"):
                rows[-1].append(self.row())
            else:
                self.expect("\\\\")
                if spacing := _ROW_SPACING.match(self.source, self.position):
                    self.position = spacing.end()
                rows.append([self.row()])
        return tuple(tuple(cells) for cells in rows if any(cells)) or (((),),)


def _spelled(row: Row) -> str:
    letters = [node.text for node in row if isinstance(node, Symbol)]
    if len(letters) != len(row):
        raise Unsupported("not a name")
    return "".join(letters)


def _accented(row: Row, mark: str, word: str) -> Node:
    match row:
        case (Symbol(text, Kind.VALUE),) if len(text) == 1 or (
            text.isdecimal() and word == "overline"
        ):
            return Symbol(unicodedata.normalize("NFC", "".join(each + mark for each in text)))
        case (Scripted(Symbol(text, Kind.VALUE) as base, below, ()),) if len(text) == 1:
            return Scripted(_accented((base,), mark, word), below)
    # A mark on each letter would turn "not (A and B)" into "not A and not B".
    return Bracketed(f"{word}(", row, ")")


def _negated(row: Row) -> Symbol:
    struck = unicodedata.normalize("NFC", _spelled(row) + "\u0338")
    if len(struck) != 1 or not row:
        raise Unsupported(struck)
    return Symbol(struck, Kind.RELATION)
