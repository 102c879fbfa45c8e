"""A formula's source as text for the terminal, or None where it must stay as it was written."""

from flashtree.terminal.maths.display import display
from flashtree.terminal.maths.inline import inline
from flashtree.terminal.maths.model import Unsupported
from flashtree.terminal.maths.parser import parse


def inline_formula(source: str) -> str | None:
    try:
        return inline(parse(source)).strip() or None
    except Unsupported:
        return None


def display_formula(source: str, width: int) -> list[str] | None:
    try:
        lines = display(parse(source), width)
    except Unsupported:
        return None
    return lines if any(lines) else None
