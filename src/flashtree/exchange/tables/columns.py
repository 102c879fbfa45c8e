"""Which column of a table holds what."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from flashtree.errors import UsageError, suggestion
from flashtree.exchange.model import TEXT_KEYS
from flashtree.exchange.tables.layout import CardTable
from flashtree.tabular.rows import ROWS_ABOVE_A_HEADER, Row

OUR_COLUMNS = ["question", "answer", "tags", "deck", "id"]  # how an export of ours starts
_SYNONYMS = {
    "question": "questions front term terms word prompt q side1 frage vorderseite pregunta recto",
    "answer": "answers back definition definitions meaning translation a side2 antwort rückseite "
    "respuesta réponse verso",
    "notes": "note extra backextra explanation example",
    "tags": "tag",
    "hint": "hints",
}
_ROLES = {name: role for role, names in _SYNONYMS.items() for name in names.split()}
_ONLY_OURS = ("constant", "form", "shuffle")  # in anyone else's table, these are ordinary words
_ROLES |= {role: role for role in (*TEXT_KEYS, "deck") if role not in _ONLY_OURS}
_ANKI_ROLES = ("guid", "notetype", "deck", "tags")


class ColumnRoles(NamedTuple):
    of: dict[str, int]  # each role's column
    names: list[str]  # from the header, if there is one
    first_row: int  # the index of the first row under the header
    guessed: list[str]  # the roles that neither the header nor the user named

    @property
    def are_ours(self) -> bool:
        """Whether `export` wrote the file: cells then hold Markdown, guarded against formulas."""
        return self.names[: len(OUR_COLUMNS)] == OUR_COLUMNS


def find_roles(table: CardTable, picked: Mapping[str, str], has_header: bool | None) -> ColumnRoles:
    first_row = _header_end(table.rows, picked, has_header, from_anki="html" in table.settings)
    names = [cell.strip() for cell in table.rows[first_row - 1].cells] if first_row else []
    names = table.declared_names or names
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
    if names[: len(OUR_COLUMNS)] == OUR_COLUMNS:
        columns |= {name: index for index, name in enumerate(names) if name in _ONLY_OURS}
    used = {index for row in table.rows for index, cell in enumerate(row.cells) if cell.strip()}
    free = sorted(used - set(columns.values()))
    unnamed = [] if "cloze" in columns else [r for r in ("question", "answer") if r not in columns]
    if len(free) > len(unnamed) > 0 and "html" not in table.settings:
        rows = table.rows[first_row:]
        if names:
            free = _without_counts(free, rows, names, len(unnamed))
        elif "question" in unnamed:
            _refuse_row_numbers(rows, free[0])
    columns |= zip(unnamed, [*free, width, width], strict=False)
    return ColumnRoles(columns, names, first_row, unnamed)


def _without_counts(free: list[int], rows: list[Row], names: list[str], needed: int) -> list[int]:
    """Pass over columns of whole numbers, such as a rank, or at least over pandas' nameless one."""
    if len(worded := [at for at in free if not _holds_numbers(rows, at)]) >= needed:
        return worded
    is_index = free[0] not in worded and _key(Row(0, names).cell(free[0])) in ("", "#", "unnamed:0")
    return free[is_index:]


def _refuse_row_numbers(rows: list[Row], column: int) -> None:
    """1, 2, 3 may count the rows, or be the questions of a deck about numbers."""
    cells = [row.cell(column).strip(".") for row in rows[:4]]
    if cells[:3] == ["0", "1", "2"] or ["1", "2", "3"] in (cells[:3], cells[1:4]):
        raise UsageError(
            f"Column {column + 1} may only number the rows. Say which column holds the questions, "
            f"as in --question {column + 2} --answer {column + 3}, or --question {column + 1}."
        )


def _holds_numbers(rows: list[Row], column: int) -> bool:
    return bool(rows) and all(row.cell(column).strip(".").isdecimal() for row in rows)


def _header_end(
    rows: list[Row], picked: Mapping[str, str], has_header: bool | None, from_anki: bool
) -> int:
    """How many rows the header and any title above it take up."""
    named = {_key(choice) for choice in picked.values() if not choice.isdecimal()}
    if has_header is False or (from_anki and not has_header):
        return 0
    top = [[_key(cell) for cell in row.cells] for row in rows[:ROWS_ABOVE_A_HEADER]]
    widths = [sum(map(bool, keys)) for keys in top]
    for place, (keys, width) in enumerate(zip(top, widths, strict=True)):
        end, widest_above = place + 1, max(widths[:place], default=0)
        roles = {_ROLES[key] for key in keys if key in _ROLES}
        # Lower down, a row such as "front, back" is a card unless only titles stand above it.
        is_plausible = widest_above < width or {"question", "answer"} <= set(keys)
        is_known = {"question", "answer"} <= roles or "cloze" in keys or _are_all_ours(keys)
        is_likely = widest_above < 2 <= width and (
            _has_a_known_name(keys, top[end:]) or _heads_a_count(keys, rows[end:])
        )
        if named <= set(keys) if named else (is_known and is_plausible) or is_likely:
            return end
    if has_header or named:
        return next((end for end, width in enumerate(widths, 1) if width > 1), 0)
    return 0


def _has_a_known_name(keys: list[str], below: list[list[str]]) -> bool:
    """A lone "a" is too common in cards to count, and so is a word that the rows repeat."""
    values = {key for row in below for key in row}
    roles = {_ROLES[key] for key in keys if key in _ROLES and key[1:] and key not in values}
    return bool(roles if len(keys) > 2 else roles & {"question", "answer"})


def _heads_a_count(keys: list[str], below: list[Row]) -> bool:
    """Whether its first cell is no number, but all those under it are."""
    is_enough = len(below) > 2 or not keys[0]
    is_name = not any(map(str.isdecimal, keys[0].removeprefix("unnamed:0")))
    return len(keys) > 2 and is_enough and is_name and _holds_numbers(below, 0)


def _are_all_ours(keys: list[str]) -> bool:
    names = set(keys) - {""}
    return len(names) > 1 and names <= set(TEXT_KEYS).difference(_ONLY_OURS)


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
