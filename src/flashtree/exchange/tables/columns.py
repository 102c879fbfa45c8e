"""Which column of a table holds what."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from flashtree.errors import UsageError, suggestion
from flashtree.exchange.model import TEXT_KEYS
from flashtree.exchange.tables.rows import Row, Table

OUR_COLUMNS = ["question", "answer", "tags", "deck", "id"]  # how an export of ours starts
_ROWS_ABOVE_A_HEADER = 20
_SYNONYMS = {
    "question": "questions front term terms word prompt q side1 frage vorderseite pregunta recto",
    "answer": "answers back definition definitions meaning translation a side2 antwort rückseite "
    "respuesta réponse verso",
    "notes": "note extra backextra explanation example",
    "tags": "tag",
    "hint": "hints",
}
_ROLES = {name: role for role, names in _SYNONYMS.items() for name in names.split()}
_ROLES |= {role: role for role in (*TEXT_KEYS, "deck")}
_ANKI_ROLES = ("guid", "notetype", "deck", "tags")


class Columns(NamedTuple):
    of: dict[str, int]  # each role's column
    names: list[str]  # from the header, if there is one
    first_row: int  # the index of the first row under the header

    @property
    def are_ours(self) -> bool:
        """Whether `export` wrote the file: cells then hold Markdown, guarded against formulas."""
        return self.names[: len(OUR_COLUMNS)] == OUR_COLUMNS


def find_columns(table: Table, picked: Mapping[str, str], has_header: bool | None) -> Columns:
    first_row = _header_end(table.rows, picked, has_header, from_anki="html" in table.settings)
    names = [cell.strip() for cell in table.rows[first_row - 1].cells] if first_row else []
    if "columns" in table.settings:
        names = table.settings["columns"].split(table.separator)
    width = max((len(row.cells) for row in table.rows), default=0)
    columns = {role: _column(choice, names, width) for role, choice in picked.items()}
    for role in _ANKI_ROLES:
        number = table.settings.get(f"{role} column", "").strip("\t ,;")
        if number:
            columns.setdefault(role, _column(number, [], width))
    # The format's own names come first, so that `Question` wins over `Term`.
    for index, name in sorted(enumerate(names), key=lambda pair: _key(pair[1]) not in TEXT_KEYS):
        if _key(name) in _ROLES and index not in columns.values():
            columns.setdefault(_ROLES[_key(name)], index)
    used = {index for row in table.rows for index, cell in enumerate(row.cells) if cell.strip()}
    free = iter(sorted(used - set(columns.values())))
    if "question" not in columns and "cloze" not in columns and len(used) > 2:
        _refuse_row_numbers(table, first_row, min(used - set(columns.values()), default=width))
    for role in ("question", "answer"):
        if role not in columns and "cloze" not in columns:
            columns[role] = next(free, width)
    return Columns(columns, names, first_row)


def _refuse_row_numbers(table: Table, first_row: int, column: int) -> None:
    """1, 2, 3 may count the rows, or be the questions of a deck about numbers."""
    cells = ["".join(row.cells[column:][:1]).strip(" .") for row in table.rows[first_row:][:4]]
    if ["1", "2", "3"] in (cells[:3], cells[1:4]) and "html" not in table.settings:
        raise UsageError(
            f"Column {column + 1} may only number the rows. Say which column holds the questions, "
            f"as in --question {column + 2} --answer {column + 3}, or --question {column + 1}."
        )


def _header_end(
    rows: list[Row], picked: Mapping[str, str], has_header: bool | None, from_anki: bool
) -> int:
    """How many rows the header and any title above it take up."""
    named = {_key(choice) for choice in picked.values() if not choice.isdecimal()}
    if has_header is False or (from_anki and not has_header):
        return 0
    top = [[_key(cell) for cell in row.cells] for row in rows[:_ROWS_ABOVE_A_HEADER]]
    for count, keys in enumerate(top, 1):
        roles = {_ROLES.get(key) for key in keys}
        # Lower down, a row such as "front, back" is a card unless only titles stand above it.
        widest_above = max((sum(map(bool, above)) for above in top[: count - 1]), default=0)
        is_plausible = widest_above < sum(map(bool, keys)) or {"question", "answer"} <= set(keys)
        is_known = {"question", "answer"} <= roles or "cloze" in keys or _are_all_ours(keys)
        if named <= set(keys) if named else is_known and is_plausible:
            return count
    if has_header or named:
        return next((n for n, keys in enumerate(top, 1) if sum(map(bool, keys)) > 1), 0)
    return 0


def _are_all_ours(keys: list[str]) -> bool:
    names = set(keys) - {""}
    return len(names) > 1 and names <= set(TEXT_KEYS)


def _column(choice: str, names: list[str], width: int) -> int:
    keys = [_key(name) for name in names]
    if choice.isdecimal() and len(choice) < 9 and 1 <= int(choice) <= width:
        return int(choice) - 1
    if _key(choice) in keys:
        return keys.index(_key(choice))
    known = f", or one of: {', '.join(names)}" if names else ""
    raise UsageError(
        f"There is no column '{choice}'.{suggestion(choice, names)} "
        f"Give a number from 1 to {width}{known}."
    )


def _key(name: str) -> str:
    return "".join(unicodedata.normalize("NFC", name[:200]).casefold().split()).strip(":*")
