"""Which column of a table holds what."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from flashtree.errors import FlashtreeError, UsageError, suggestion
from flashtree.exchange.model import TEXT_KEYS
from flashtree.exchange.tables.layout import CardTable
from flashtree.tabular.rows import ROWS_ABOVE_A_HEADER, Row
from flashtree.wording import shortened

OUR_COLUMNS = ["question", "answer", "tags", "deck", "id"]  # how an export of ours starts
_ROLES = {
    **dict.fromkeys(("question", "front", "term", "word"), "question"),
    **dict.fromkeys(("answer", "back", "definition", "meaning", "translation"), "answer"),
    **{name: name for name in ("cloze", "hint", "notes", "tags", "reverse", "typed", "deck")},
    **dict.fromkeys(("id", "guid"), "id"),
}
_ANKI_ROLES = ("guid", "notetype", "deck", "tags")
_MOST_ANSWERS_ON_AVERAGE = 3  # to one question


class ColumnRoles(NamedTuple):
    of: dict[str, int]  # each role's column
    names: list[str]  # from the header, if there is one
    first_row: int  # the index of the first row under the header
    guessed: list[str]  # the roles that neither the header nor the user named
    spare: set[int]  # the columns without a role, which go to `notes`
    unused: set[int]  # those that are not imported

    def name(self, column: int) -> str:
        return shortened(Row(0, self.names).cell(column)) or f"column {column + 1}"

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
    rows, are_ours = table.rows[first_row:], names[: len(OUR_COLUMNS)] == OUR_COLUMNS
    roles = _ROLES
    if are_ours:  # elsewhere, `unit` or `lesson` is just a word
        roles = _ROLES | {key: key for key in TEXT_KEYS}
    unused = set()
    # The format's own names come first, so that `Question` wins over `Term`.
    for index, name in sorted(enumerate(names), key=lambda pair: _key(pair[1]) not in TEXT_KEYS):
        role = roles.get(_key(name), "")
        if not role or index in columns.values():
            continue
        # Row numbers are no identity: after a sort they would hand progress to other cards.
        if role == "id" and ("id" in columns or (_are_bare_numbers(rows, index) and not are_ours)):
            unused.add(index)
        else:
            columns.setdefault(role, index)
    used = {index for row in table.rows for index, cell in enumerate(row.cells) if cell.strip()}
    free = sorted(used - unused - set(columns.values()))
    unnamed = [] if "cloze" in columns else [r for r in ("question", "answer") if r not in columns]
    if len(free) > len(unnamed) > 0 and "html" not in table.settings:
        if names:
            free = _without_counts(free, rows, names, len(unnamed))
        elif "question" in unnamed:
            _refuse_row_numbers(rows, free[0])
    if "question" in unnamed and free and not (names or table.settings):
        _refuse_labels(rows, free[0])
    columns |= zip(unnamed, [*free, width, width], strict=False)
    others = used - set(columns.values())
    if "notes" in picked:
        unused = others
    elif 0 in others and _numbers_rows(rows, 0):
        unused.add(0)
    return ColumnRoles(columns, names, first_row, unnamed, others - unused, unused)


def _without_counts(free: list[int], rows: list[Row], names: list[str], needed: int) -> list[int]:
    """Pass over columns of whole numbers, such as a rank, or at least over pandas' nameless one."""
    if len(worded := [at for at in free if not _holds_numbers(rows, at)]) >= needed:
        return worded
    if free[0] not in worded and _key(Row(0, names).cell(free[0])) in ("", "#", "unnamed:0"):
        return free[1:]
    return free


def _refuse_row_numbers(rows: list[Row], column: int) -> None:
    """1, 2, 3 may count the rows, or be the questions of a deck about numbers."""
    if _numbers_rows(rows, column):
        raise UsageError(
            f"Column {column + 1} may only number the rows. Say which column holds the questions, "
            f"as in --question {column + 2} --answer {column + 3}, or --question {column + 1}. "
            "If the first row names the columns, pass --header."
        )


def _refuse_labels(rows: list[Row], column: int) -> None:
    """A few texts that start row after row are labels, as in a quiz: `Q:` and `A:`, or a topic."""
    different = {tuple(row.cells) for row in rows if row.cell(column) and row.width > 1}
    questions = Counter(cells[column] for cells in different)
    if len(different) > _MOST_ANSWERS_ON_AVERAGE * len(questions):
        [(label, count)] = questions.most_common(1)
        raise FlashtreeError(
            f"Nothing was imported: {count:,} cards would ask '{shortened(label)}'. Each card "
            "needs a row of its own. Name what parts its sides with --separator, or pick the "
            f"columns with --question and --answer. --question {column + 1} takes them as they are."
        )


def _numbers_rows(rows: list[Row], column: int) -> bool:
    """Whether it starts 1, 2, 3 or 0, 1, 2, perhaps under a name."""
    cells = [row.cell(column).strip(".") for row in rows[:4]]
    return any(run in (cells[:3], cells[1:]) for run in (["0", "1", "2"], ["1", "2", "3"]))


def _are_bare_numbers(rows: list[Row], column: int) -> bool:
    return all(cell.isdecimal() for row in rows if (cell := row.cell(column)))


def _holds_numbers(rows: list[Row], column: int) -> bool:
    return bool(rows) and all(row.cell(column).strip(".").isdecimal() for row in rows)


def _header_end(
    rows: list[Row], picked: Mapping[str, str], has_header: bool | None, from_anki: bool
) -> int:
    """How many rows the header and any title above it take up."""
    named = {_key(choice) for choice in picked.values() if not choice.isdecimal()}
    if has_header is False or (from_anki and not has_header):
        return 0
    top = [[_key(cell) for cell in row.cells if cell.strip()] for row in rows[:ROWS_ABOVE_A_HEADER]]
    if not top:
        return 0
    first = next((place for place, keys in enumerate(top) if len(keys) > 1), 0)  # below any title
    if named:
        return 1 + next((place for place, keys in enumerate(top) if named <= set(keys)), first)
    if any(key in _ROLES for key in top[first]):
        return first + 1
    for place, keys in enumerate(top):
        # Lower down, "front, back" is a card unless the rows above are narrower, as titles are.
        names_sides = {"question", "answer"} <= {_ROLES.get(key) for key in keys}
        is_widest = all(len(above) < len(keys) for above in top[:place])
        if (names_sides and is_widest) or {"question", "answer"} <= set(keys):
            return place + 1
    return first + 1 if has_header else 0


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
