"""A formula's source as its parts, or as one line; None where it must stay as it was written."""

from functools import lru_cache

from flashtree.text.maths.inline import inline
from flashtree.text.maths.model import Row, Unsupported
from flashtree.text.maths.parser import parse


@lru_cache(maxsize=256)
def row_of(latex: str) -> Row | None:
    try:
        return parse(latex).row
    except Unsupported:
        return None


def inline_formula(latex: str) -> str | None:
    row = row_of(latex)
    try:
        return (inline(row).strip() or None) if row else None
    except Unsupported:
        return None
