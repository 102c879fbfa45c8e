"""HTML's lists and tables as Markdown."""

import re
from collections.abc import Callable

from flashtree.exchange.html import styles
from flashtree.exchange.html.spacing import BLOCK, GAP, KEPT_NEWLINE, LINE, indented, settled
from flashtree.exchange.html.tree import Element

_WIDEST_TABLE = 50

Convert = Callable[[Element], str]


def list_of(element: Element, convert: Convert) -> str:
    start = element.get("start")
    number = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
    items: list[str] = []
    marker = ""
    for child in element.children:
        text = convert(Element("", "", [child]))
        if not text.strip(GAP + "\xa0"):
            continue
        if isinstance(child, Element) and child.tag == "li":
            marker = f"{number}. " if element.tag == "ol" else "- "
            number += 1
            items.append(indented(text, marker, " " * len(marker)))
        else:  # Anki's editor puts a nested list beside its item, not inside it
            items.append(indented(text, " " * len(marker), " " * len(marker)))
    return BLOCK + KEPT_NEWLINE.join(items) + BLOCK


def table_of(element: Element, convert: Convert, doubts: set[str]) -> str:
    parts = (element, *element.within("thead", "tbody", "tfoot"))
    rows = [
        cells
        for part in parts
        for row in part.within("tr")
        if (cells := _cells(row, convert, doubts))
    ]
    caption = "".join(map(convert, element.within("caption")))
    width = max(map(len, rows), default=0)
    cells = [cell for row in rows for cell in row]
    if len(rows) < 2 or not 1 < width <= _WIDEST_TABLE or any(KEPT_NEWLINE in c for c in cells):
        return LINE + LINE.join([caption, *cells]) + LINE  # it only lays the card out
    rows.insert(1, ["---"] * width)
    lines = (" | ".join(map(_cell, row + [""] * (width - len(row)))) for row in rows)
    return LINE + caption + BLOCK + KEPT_NEWLINE.join(f"| {line} |" for line in lines) + BLOCK


def _cells(row: Element, convert: Convert, doubts: set[str]) -> list[str]:
    if styles.style_of(row).is_hidden:
        return list(filter(None, [convert(row)]))
    cells = []
    for cell in row.within("td", "th"):
        span = cell.get("colspan") if re.fullmatch("[1-9]", cell.get("colspan")) else "1"
        cells += [convert(cell)] + [""] * (int(span) - 1)
        if cell.get("rowspan") not in ("", "1"):
            doubts.add("a table's cell spans several rows")
    return cells


def _cell(text: str) -> str:
    return " ".join(settled(text).split()).replace("|", "\\|")
