"""What flashcard tools add to a table: Anki's `#` lines and note types, and Quizlet's `;`."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from flashtree.errors import UsageError
from flashtree.exchange.model import MOST_CARDS, too_many_cards
from flashtree.tabular.rows import RawTable, Row, read_text, share_in_columns

_SETTING = re.compile(
    r"# *(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column)"
    r" *:(.*)",
    re.IGNORECASE,
)
_LEADING_LINES = re.compile(r"(?:#.*+\n?)*+")
# Anki's stock note types. A text export gives only their names, in its user's language:
# here English, German, French, Spanish, Portuguese and Italian. Any other name is reported.
_NOTE_TYPES = {
    "optional": "optional reversed|wahlweise die umgekehrte|eine oder zwei richtungen"
    "|inversée optionnelle|invertid[ao] opcional|inversa opzionale",
    "reversed": "reversed|umgekehrte richtung|beide richtungen|deux sens|carte inversée"
    "|invertid[ao]|carta inversa",
    "typed": "type in|antwort eintippen|saisissez la|teclear la|digite a|digita la",
    # Anki adds + or a few hex digits to a name that is taken.
    "basic": r"^(basic|einfach|basique|básico|basilare)(\+*|-[0-9a-f]+)$|^$",
}


class CardTable(NamedTuple):
    rows: list[Row]  # less the empty ones
    separator: str
    settings: Mapping[str, str]  # from Anki's lines above the rows
    comments: Sequence[int]  # the other lines that Anki skips
    remarks: Sequence[str]
    may_be_prose: bool = False  # whether a guessed separator could be mere punctuation

    @property
    def declared_names(self) -> list[str]:
        """The names in Anki's `#columns:` line."""
        rows = read_text(self.settings.get("columns", ""), self.separator or "tab").rows
        return [cell.strip() for row in rows for cell in row.cells]


@lru_cache
def stock_type(name: str) -> str | None:
    name = name.strip().casefold()
    return next((kind for kind, pattern in _NOTE_TYPES.items() if re.search(pattern, name)), None)


def is_comment(row: Row) -> bool:
    return row.cell(0).startswith("#") and row.width == 1


def card_table(raw: RawTable) -> CardTable:
    rows = list(islice(raw.rows, MOST_CARDS + 2))
    if len(rows) > MOST_CARDS + 1:
        raise too_many_cards()
    return CardTable(rows, raw.separator, {}, (), raw.remarks)


def card_table_in(text: str, separator: str | None, row_separator: str | None) -> CardTable:
    leading = found[0] if (found := _LEADING_LINES.match(text)) else ""
    matches = list(map(_SETTING.match, leading.removesuffix("\n").split("\n")))
    settings = {match[1].lower(): match[2] for match in matches if match}
    if not settings:  # so Anki's rules do not apply, and a row may start with #
        return _plain_table(text, separator, row_separator)
    body, first_line = text[len(leading) :], len(matches) + 1
    separator = separator or settings.get("separator") or _cloze_separator(body)
    table = card_table(read_text(body, separator, row_separator, first_line))
    lines = [] if row_separator else text.split("\n")
    hashed = {number for number, line in enumerate(lines, 1) if line.startswith("#")}
    comments = [number for number, match in enumerate(matches, 1) if not match]
    padding = f"\t {table.separator}"  # a spreadsheet fills each line up with empty cells
    return table._replace(
        rows=[row for row in table.rows if row.line not in hashed],
        settings={key: value.rstrip(padding) or value for key, value in settings.items()},
        comments=comments + [row.line for row in table.rows if row.line in hashed],
    )


def _plain_table(text: str, separator: str | None, row_separator: str | None) -> CardTable:
    if not (separator or row_separator) and (between := _quizlet_separator(text)):
        table = card_table(read_text(text, between, ";"))
        return table._replace(remarks=["Each ; was taken to end a card. See --row-separator."])
    table = card_table(read_text(text, separator or _cloze_separator(text), row_separator))
    is_one_long_row = len(table.rows) == 1 and len(table.rows[0].cells) > 2
    if is_one_long_row and table.separator == ";" and not (separator or row_separator):
        raise UsageError(
            "Each ; of this one line may end a card. If so, pass --row-separator ';' and name what "
            "parts its sides with --separator. If it is one card, pass --separator ';'."
        )
    return table._replace(may_be_prose=not separator and _is_punctuation(table, text))


def _is_punctuation(table: CardTable, text: str) -> bool:
    """In prose, a space follows a comma or semicolon, and some lines have none."""
    if table.separator not in (",", ";"):
        return False
    is_spaced = text.count(f"{table.separator} ") > text.count(table.separator) / 2
    without = [row for row in table.rows if len(row.cells) == 1 and not is_comment(row)]
    return is_spaced and len(without) > len(table.rows) / 10


def _quizlet_separator(text: str) -> str | None:
    """What parts the two sides of a card, if the first line runs on into further cards."""
    between = "\t" if "\t" in text else ","
    first, _, rest = text.strip().partition("\n")
    inner = first.split(between)[1:-1]
    if not any(";" in cell for cell in inner) or (between == "," and '"' in first):
        return None
    if all(piece.count(between) == 1 for piece in text.split(";") if piece.strip()):
        return between
    if not rest or (between == "\t" and len(inner) > 1 and all(";" in cell for cell in inner)):
        raise UsageError(
            "The cards seem to be parted by ; but some hold a separator of their own. Export them "
            "one to a line, or say what parts them with --separator and --row-separator."
        )
    return None


def _cloze_separator(text: str) -> str | None:
    """A list of cloze texts has one column, whatever punctuation it holds."""
    if "{{c" not in text or (share := share_in_columns(text)) == 1:
        return None
    is_list = not share or all("{{c" in line for line in text.split("\n") if line.strip())
    return "tab" if is_list else None
