"""Delimited text as rows of cells, whichever separator and quoting it was saved with."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from flashtree.errors import FlashtreeError, UsageError
from flashtree.exchange.model import MOST_CARDS, too_many_cards

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
_GUESSABLE = ("tab", "semicolon", "comma", "pipe")
_ROWS_TO_GUESS_FROM = 200
# Anki's `#html:true`, or Excel's `sep=;`. A spreadsheet pads either with empty cells.
_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column)"
    r":(.*)\n?|(sep)=(.)\n",
    re.IGNORECASE,
)


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    settings: dict[str, str]  # from the lines above the rows
    separator: str
    rows: list[Row]  # less the empty ones


def read_table(text: str, separator: str | None, row_separator: str | None) -> Table:
    settings: dict[str, str] = {}
    start = lines_above = 0
    while match := _SETTING.match(text, start):
        settings[(match[1] or "separator").lower()] = match[4] or match[2]
        start, lines_above = match.end(), lines_above + 1
    text = text[start:]
    named = separator or settings.get("separator")
    if row_separator:
        pieces = text.split(_spelled_out(row_separator))
        separator = _spelled_out(named) if named else _guess_separator("\n".join(pieces))
        rows = _split(pieces, separator)
    else:
        separator = _spelled_out(named) if named else _guess_separator(text)
        rows = _rows(text, separator, lines_above)
    filled = (Row(line + lines_above, cells) for line, cells in rows if "".join(cells).strip())
    table = Table(settings, separator, list(islice(filled, MOST_CARDS + 2)))
    if len(table.rows) > MOST_CARDS + 1:
        raise too_many_cards()
    return table


def _spelled_out(separator: str) -> str:
    by_name = SEPARATORS.get(separator.strip("\t ,;").lower())
    return by_name or separator.replace("\\t", "\t").replace("\\n", "\n")


def _rows(text: str, separator: str, lines_above: int) -> Iterator[Row]:
    if len(separator) > 1 or separator in '"\r\n':
        return _split(text.split("\n"), separator)
    # Quizlet quotes nothing, so a quotation mark that breaks the rules is part of the text.
    if separator == "\t" and not _obeys_quoting(text):
        return _split(text.split("\n"), separator)
    return _quoted(text, separator, lines_above)


def _split(pieces: list[str], separator: str) -> Iterator[Row]:
    most = -1 if separator == "\t" else 1  # any other separator may also occur in the answer
    return (Row(n, piece.split(separator, most)) for n, piece in enumerate(pieces, 1))


def _reader(text: str, separator: str, strict: bool) -> "Reader":
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    return csv.reader(
        io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=separator != " "
    )


def _obeys_quoting(text: str) -> bool:
    try:
        deque(_reader(text, "\t", strict=True), maxlen=0)
    except csv.Error:
        return False
    return True


def _quoted(text: str, separator: str, lines_above: int) -> Iterator[Row]:
    reader = _reader(text, separator, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise FlashtreeError(
            f"The row at line {line + lines_above} has a quotation mark out of place ({error}). "
            'Put the whole cell in quotes, and write each one inside it twice: "a ""b"" c".'
        ) from error


def _guess_separator(text: str) -> str:
    sample = text[:1_000_000]
    fits = {name: _fit(sample, SEPARATORS[name]) for name in _GUESSABLE}
    # Prose has commas and semicolons, but no tabs.
    if fits["tab"][0] >= 0.5:
        return "\t"
    best, second = sorted(fits, key=lambda name: fits[name], reverse=True)[:2]
    if not fits[best][0] and text.strip() and "{{c" not in sample:
        raise FlashtreeError(
            "No tab, comma, semicolon or | parts the questions from their answers. "
            "Name what does with --separator."
        )
    if fits[best][0] and fits[best] == fits[second]:
        raise UsageError(
            f"The columns could be parted by {best}s or by {second}s. "
            f"Say which with --separator {best} or --separator {second}."
        )
    # A list of cloze texts has one column, whatever punctuation it holds.
    return "\t" if _is_only_cloze(sample, fits[best][0]) else SEPARATORS[best]


def _is_only_cloze(sample: str, share: float) -> bool:
    return share < 1 and all("{{c" in line for line in sample.split("\n")[:-1] if line.strip())


def _fit(sample: str, separator: str) -> tuple[float, float]:
    """The share of rows that come out equally wide, then of separators with no space after."""
    rows = islice(_reader(sample, separator, strict=False), _ROWS_TO_GUESS_FROM)
    widths = Counter(len(row) for row in rows if "".join(row).strip())
    split = [count for width, count in widths.items() if width > 1]
    if not split:
        return 0, 0
    share = (sum(split) if separator == "\t" else max(split)) / widths.total()
    return share, 1 - sample.count(f"{separator} ") / sample.count(separator)
