"""A card's values in the cells of our own CSV, and back."""

import json
import re
from contextlib import suppress

from flashtree.exchange.model import Value

# A spreadsheet would run these as formulas, and we would read the last two as JSON.
_NEEDS_GUARD = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r]|[\[{]\")")
_JSON = re.compile(r"[\[{]\"")


def to_cell(value: Value) -> str:
    if isinstance(value, str):
        return f"'{value}" if _NEEDS_GUARD.match(value) else value
    return json.dumps(value, ensure_ascii=False)


def from_cell(cell: str) -> object:
    if _JSON.match(cell):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    return cell.removeprefix("'") if _NEEDS_GUARD.match(cell) else cell


def tags_to_cell(tags: list[str]) -> str:
    text = " ".join(tags)
    return to_cell(text if split_tags(text) == tags else tags)


def split_tags(text: str) -> list[str]:
    """Tags are parted by commas or semicolons where there are any, and else by spaces."""
    tags = re.split("[,;]", text) if re.search("[,;]", text) else text.split()
    return list(dict.fromkeys(filter(None, map(str.strip, tags))))
