"""Cards from a table: Anki's text export, Quizlet's, and a spreadsheet's CSV or TSV."""

import html
import re
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from flashtree.exchange.anki.sides import anki_id, card_from_sides
from flashtree.exchange.anki.templates import Side
from flashtree.exchange.html.from_html import Converter, markdown_of
from flashtree.exchange.model import (
    CLOZE_START,
    Draft,
    Fields,
    Source,
    Track,
    UnfitCard,
    check_length,
)
from flashtree.exchange.records import fields_from
from flashtree.exchange.tables.cells import from_cell, split_tags
from flashtree.exchange.tables.columns import Columns, find_columns
from flashtree.exchange.tables.rows import Row, Table, read_table

# Markup that a card about HTML would hardly hold by itself: "What does <br> do?" is text.
_LOOKS_LIKE_HTML = re.compile(r"\S&nbsp;\S|[^\s`(]<br ?/?>[^\s`),.?]|<img src=|</div>$", re.I)


class TableOptions(NamedTuple):
    """What the user said about the table. Whatever is left unsaid is worked out."""

    columns: Mapping[str, str]  # role: a column's name or number
    separator: str | None = None
    row_separator: str | None = None
    header: bool | None = None
    html: bool | None = None


def read_delimited(text: str, options: TableOptions, track: Track) -> Source:
    table = read_table(text, options.separator, options.row_separator)
    columns = find_columns(table, options.columns, options.header)
    reader = _RowReader(table, columns, options)
    source = Source(remarks=reader.remarks())
    for row in table.rows[: max(columns.first_row - 1, 0)]:
        source.leave_out(f"line {row.line}", "it stands above the header")
    for row in track(reader.rows, "Reading rows", len(reader.rows)):
        source.add(f"line {row.line}", partial(reader.draft, row))
    return source


class _RowReader:
    def __init__(self, table: Table, columns: Columns, options: TableOptions) -> None:
        self.rows = table.rows[columns.first_row :]
        self._table, self._columns, self._options = table, columns, options
        self._of = dict(columns.of)
        self._from_anki = "html" in table.settings
        self._is_html = self._holds_html()
        # Row numbers are no identity: after a sort they would hand progress to other cards.
        if self._ids_are_row_numbers():
            del self._of["id"]
        widths = Counter(len(row.cells) for row in self.rows)
        self._width = len(columns.names) or max(widths, key=lambda n: (widths[n], -n), default=0)
        self._spare_are_notes = (self._from_anki or not columns.names) and not options.columns

    def draft(self, row: Row) -> Draft:
        check_length(sum(map(len, row.cells)))
        if self._table.separator != "\t" and "".join(row.cells[max(self._width, 2) :]).strip():
            raise UnfitCard(
                f"it has {len(row.cells)} cells, not {self._width}: "
                f"put quotes around a cell that holds '{self._table.separator}'"
            )
        if self._repeats_header(row):
            raise UnfitCard("it repeats the header")
        cells = {role: row.cells[at] for role, at in self._of.items() if at < len(row.cells)}
        settings = self._table.settings
        deck = cells.pop("deck", "").strip() or settings.get("deck", "").strip()
        guid = cells.pop("guid", "").strip()
        note_type = (cells.pop("notetype", "") or settings.get("notetype", "")).casefold()
        if self._columns.are_ours:
            fields = fields_from({role: from_cell(cell) for role, cell in cells.items()})
            deck = str(from_cell(deck)).replace("/", "::")
        else:
            fields = self._foreign_fields(cells, row, note_type)
        if guid:
            fields["id"] = guid = anki_id(guid)
        return Draft(f"line {row.line}", fields, tuple(deck.split("::")) if deck else (), guid)

    def remarks(self) -> list[str]:
        """Every guess that could be wrong, with the option that overrules it."""
        remarks, names = [], self._columns.names
        if self._is_html and not self._from_anki and self._options.html is None:
            remarks.append("The cells were read as HTML. --no-html keeps them as written.")
        if self.rows and not (names or self._table.settings) and self._options.header is None:
            first = self.rows[0].cells[0][:40]
            remarks.append(f"No header was found. If '{first}' starts one, pass --header.")
        unused = [name for at, name in enumerate(names) if name and at not in self._of.values()]
        if unused and not self._spare_are_notes:
            remarks.append(f"Columns not imported: {', '.join(unused)}. --notes takes one.")
        return remarks

    def _foreign_fields(self, cells: dict[str, str], row: Row, note_type: str) -> Fields:
        tags = f"{self._table.settings.get('tags', '')} {cells.pop('tags', '')}"
        front, back = cells.pop("question", ""), cells.pop("answer", "")
        fields = fields_from(
            {role: cell if role == "id" else self._markdown(cell) for role, cell in cells.items()}
        )
        if self._spare_are_notes and "notes" not in fields:
            spare = (cell for at, cell in enumerate(row.cells) if at not in self._of.values())
            fields["notes"] = "\n\n".join(filter(None, map(self._markdown, spare)))
        if CLOZE_START.search(front):
            notes = (self._markdown(back), str(fields.get("notes", "")))
            fields |= {"cloze": self._markdown(front), "notes": "\n\n".join(filter(None, notes))}
        elif self._is_html:
            fields |= card_from_sides(Side(front), Side(back), Converter(takes_macros=False))
        else:
            fields |= {"question": self._markdown(front), "answer": self._markdown(back)}
        if "optional reversed" in note_type:
            fields["reverse"] = bool(fields.pop("notes", ""))  # the third field is the switch
        elif "reversed" in note_type or "type in" in note_type:
            fields["reverse" if "reversed" in note_type else "typed"] = True
        return fields | {"tags": tags.split() if self._from_anki else split_tags(tags)}

    def _markdown(self, cell: str) -> str:
        if self._is_html:
            return markdown_of(cell)
        if self._from_anki:  # plain text, but with Anki's formulas and sounds in it
            return markdown_of(html.escape(cell).replace("\n", "<br>"))
        return cell.strip()

    def _repeats_header(self, row: Row) -> bool:
        """As happens where files were joined."""
        return [cell.strip() for cell in row.cells] == self._columns.names

    def _holds_html(self) -> bool:
        if self._options.html is not None:
            return self._options.html
        if self._from_anki:
            return self._table.settings["html"].lower().startswith("true")
        cells = (cell for row in self.rows for cell in row.cells if "<" in cell or "&" in cell)
        return not self._columns.are_ours and any(map(_LOOKS_LIKE_HTML.search, cells))

    def _ids_are_row_numbers(self) -> bool:
        if "id" not in self._of or "id" in self._options.columns or self._columns.are_ours:
            return False
        ids = ("".join(row.cells[self._of["id"] :][:1]).strip() for row in self.rows)
        return all(not each or each.isdecimal() for each in ids)
