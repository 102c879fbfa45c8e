"""Telling the stars and underscores of emphasis from those of arithmetic and code."""

import re
from typing import NamedTuple

from flashtree.text.nodes import Style

_STYLES = {"*": Style.ITALIC, "_": Style.ITALIC, "**": Style.BOLD, "***": Style.BOLD | Style.ITALIC}

# A single mark needs a clear edge on each side: *.txt, COUNT(*), 2*p*(1-p) and /*x*/ have none.
_BEFORE_AN_OPENER, _AFTER_A_CLOSER = "([\"'“‘«—–-", ")]\"'”’»—–.,;:!?-"
_STARTS_A_PHRASE = re.compile(r"""[\w`$"'(\[“‘«¿¡]""")
# Two stars that touch an operand may be a power.
_ENDS_OPERAND = re.compile(r"[\w)\]]")
_STARTS_OPERAND = re.compile(r"[\w(\[]|-\d")
_PROSE = re.compile(r"(?:[^()=;]|\([^()]*+\))++")  # not the f)(int of (*f)(int*)
_WORD = re.compile(r"[^\W\d_]++")
_LABEL = re.compile(r"[^\W\d_]++|[\w ]++:|\[[^\[\]]*+\]")
_UNSPACED = re.compile(r"\S++")


class Mark(NamedTuple):
    """A run of stars or underscores, by its place in the source."""

    start: int
    end: int


def emphases(marks: list[Mark], source: str) -> dict[Mark, Style]:
    """The marks that pair up, with the style that each turns on or off. The rest are text."""
    pairs = {}
    waiting: dict[str, Mark] = {}
    for mark in marks:
        run = source[mark.start : mark.end]
        is_single = len(run) == 1
        before, after = source[mark.start - 1 : mark.start], source[mark.end : mark.end + 1]
        can_close = not is_single or (not before.isspace() and _is_edge(after, _AFTER_A_CLOSER))
        can_open = not is_single or (
            _is_edge(before, _BEFORE_AN_OPENER) and _STARTS_A_PHRASE.match(after)
        )
        opener = waiting.pop(run, None) if can_close else None
        if opener and (_single_pair if is_single else _strong_pair)(source, opener, mark):
            pairs[opener] = pairs[mark] = _STYLES[run]
        elif run in _STYLES and can_open:
            waiting[run] = mark
    return pairs


def _is_edge(character: str, punctuation: str = "") -> bool:
    """Chinese and Japanese have no spaces to go by, so any of their characters will do."""
    return character.strip() in punctuation or "\u3000" <= character <= "\uffff"


def _single_pair(source: str, opener: Mark, closer: Mark) -> bool:
    # Underscores around more than a word could be those of _private and fitted_.
    allowed = _WORD if source[opener.start] == "_" else _PROSE
    return bool(allowed.fullmatch(source, opener.end, closer.start))


def _strong_pair(source: str, opener: Mark, closer: Mark) -> bool:
    inside = source[opener.end : closer.start]
    if inside != inside.strip() or inside[0] == inside[-1] == "/":  # **/tests/**
        return False
    before, after = source[opener.start - 1 : opener.start], source[closer.end : closer.end + 2]
    touches_left = _ENDS_OPERAND.match(before) and not _is_edge(before)
    touches_right = _STARTS_OPERAND.match(after) and not _is_edge(after[0])
    if touches_left and touches_right:  # un**believ**able and h**e**llo, but not a**b**c
        word = before + inside + after[0]
        is_longer = _WORD.match(after, 1) or len(inside) > 1
        return word.isalpha() and bool(is_longer)
    if touches_left or touches_right:
        return bool((_UNSPACED if touches_left else _LABEL).fullmatch(inside))
    return True
