"""Anki's cloze syntax: `{{c1::text}}` and `{{c1::text::hint}}`, which may nest."""

import re
from dataclasses import dataclass
from typing import NamedTuple

OPENING = re.compile(r"\{\{c([1-9][0-9]{0,2}(?:,[1-9][0-9]{0,2})*)::", re.IGNORECASE)
_MISTYPED_OPENING = re.compile(r"\{\{ ?c[0-9]+ ?::|\{\{c[0-9]*[:;]|\{c[0-9]+::", re.IGNORECASE)
_TOKEN = re.compile(OPENING.pattern + r"|\\[\\{}]|::|[{}]", re.IGNORECASE)
_TOKEN_IGNORING_BRACES = re.compile(OPENING.pattern + r"|::|\}(?=\})", re.IGNORECASE)


class Blank(NamedTuple):
    numbers: frozenset[int]
    start: int
    end: int
    hint: str


class Cloze(NamedTuple):
    text: str  # as it reads with every blank filled in
    blanks: list[Blank]  # in reading order, an outer blank before those inside it
    closed: bool


@dataclass
class _OpenBlank:
    numbers: frozenset[int]
    start: int
    braces: int = 0
    first_hint_piece: int | None = None


def parse_cloze(source: str) -> Cloze:
    """Braces inside a blank pair up, as LaTeX's do. If they cannot, the first `}}` closes it."""
    cloze = _parse(source, _TOKEN)
    return cloze if cloze.closed else _parse(source, _TOKEN_IGNORING_BRACES)


def cloze_fault(source: str) -> str | None:
    """Say what is wrong with a cloze text, and how to fix it."""
    text, blanks, closed = parse_cloze(source)
    if mistyped := _MISTYPED_OPENING.search(text):
        return (
            f"`{mistyped[0]}` does not open a blank. Write it as {{{{c1::text}}}}, "
            "with a number from 1 to 999 and two colons."
        )
    if not closed:
        return "A blank is never closed. End it with `}}`."
    if not blanks:
        return "This cloze has no blank. Mark the part to hide as {{c1::text}}."
    if any(not text[blank.start : blank.end].strip() for blank in blanks):
        return "A blank hides nothing. Put its text after the colons, as in {{c1::text}}."
    return None


def _parse(source: str, tokens: re.Pattern[str]) -> Cloze:
    pieces: list[str] = []
    blanks: list[Blank] = []
    stack: list[_OpenBlank] = []
    position = length = 0
    while token := tokens.search(source, position):
        pieces.append(source[position : token.start()])
        length += len(pieces[-1])
        position = token.end()
        inner = stack[-1] if stack else None
        in_hint = inner is not None and inner.first_hint_piece is not None
        if token[1] and not in_hint:
            stack.append(_OpenBlank(frozenset(map(int, token[1].split(","))), length))
        elif inner and not inner.braces and source.startswith("}}", token.start()):
            position += 1
            hint = _take_hint(pieces, stack.pop())
            length -= len(hint)
            blanks.append(Blank(inner.numbers, inner.start, length, hint.strip()))
        elif inner and not inner.braces and token[0] == "::" and not in_hint:
            inner.first_hint_piece = len(pieces)
        else:
            pieces.append(token[0])
            length += len(token[0])
            if inner:
                inner.braces = max(0, inner.braces + (token[0] == "{") - (token[0] == "}"))
    blanks.sort(key=lambda blank: (blank.start, -blank.end))
    return Cloze("".join(pieces) + source[position:], blanks, closed=not stack)


def _take_hint(pieces: list[str], blank: _OpenBlank) -> str:
    if blank.first_hint_piece is None:
        return ""
    hint = "".join(pieces[blank.first_hint_piece :])
    del pieces[blank.first_hint_piece :]
    return hint
