"""Telling the stars and underscores of emphasis from those of arithmetic and code."""

import re
from typing import NamedTuple

from flashtree.text.nodes import Style

_STYLES = {"*": Style.ITALIC, "_": Style.ITALIC, "**": Style.BOLD, "***": Style.BOLD | Style.ITALIC}

# A single mark needs a clear edge on each side: *.txt, COUNT(*), 2*p*(1-p) and /*x*/ have none.
_SINGLE_OPENER = re.compile(r"""(?<![^\s(\["'“‘«—–\u3000-\uffff-])[*_][\w`$"'(\[“‘«¿¡]""")
_SINGLE_CLOSER = re.compile(r"""(?<!\s)[*_](?![^\s)\]"'”’»—–.,;:!?\u3000-\uffff-])""")
# Two stars that touch an operand may be a power. Chinese and Japanese have no spaces to go by.
_ENDS_OPERAND = re.compile(r"[^\W\u3000-\uffff]|[)\]]")
_STARTS_OPERAND = re.compile(r"[^\W\u3000-\uffff]|[(\[]|-\d")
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
        can_close = not is_single or _SINGLE_CLOSER.match(source, mark.start)
        opener = waiting.pop(run, None) if can_close else None
        if opener and (_single_pair if is_single else _strong_pair)(source, opener, mark):
            pairs[opener] = pairs[mark] = _STYLES[run]
        elif run in _STYLES and (not is_single or _SINGLE_OPENER.match(source, mark.start)):
            waiting[run] = mark
    return pairs


def _single_pair(source: str, opener: Mark, closer: Mark) -> bool:
    # Underscores around more than a word could be those of _private and fitted_.
    allowed = _WORD if source[opener.start] == "_" else _PROSE
    return bool(allowed.fullmatch(source, opener.end, closer.start))


def _strong_pair(source: str, opener: Mark, closer: Mark) -> bool:
    inside = source[opener.end : closer.start]
    if inside != inside.strip() or inside[0] == inside[-1] == "/":  # **/tests/**
        return False
    touches_left = opener.start > 0 and _ENDS_OPERAND.match(source, opener.start - 1)
    touches_right = _STARTS_OPERAND.match(source, closer.end)
    if touches_left and touches_right:  # un**believ**able and h**e**llo, but not a**b**c
        word = source[opener.start - 1] + inside + source[closer.end]
        is_longer = _WORD.match(source, closer.end + 1, closer.end + 2) or len(inside) > 1
        return word.isalpha() and bool(is_longer)
    if touches_left or touches_right:
        return bool((_UNSPACED if touches_left else _LABEL).fullmatch(inside))
    return True
