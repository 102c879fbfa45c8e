"""A formula's source as its parts, or as one line; None where it must stay as it was written."""

from functools import lru_cache

from flashtree.text.maths.inline import inline
from flashtree.text.maths.model import Row, Unsupported
from flashtree.text.maths.parser import parse


@lru_cache(maxsize=256)
def parts_of(latex: str, macros: str = "") -> Row | None:
    try:
        return parse(latex, macros).row
    except Unsupported:
        return None


def inline_formula(latex: str, macros: str = "") -> str | None:
    row = parts_of(latex, macros)
    try:
        return (inline(row).strip() or None) if row else None
    except Unsupported:
        return None
