"""A table's file as text, or as rows."""

import io
import json
from itertools import islice
from pathlib import Path

from flashtree.errors import FlashtreeError, UsageError
from flashtree.tabular.rows import RawTable, read_text
from flashtree.tabular.workbook import WORKBOOK, read_workbook

MOST_MEGABYTES = 256
_OTHER_FORMATS = (".xls", ".ods", ".numbers", ".parquet", ".json", ".zip", ".gz")


def read_table(path: Path, encoding: str | None = None, separator: str | None = None) -> RawTable:
    if path.suffix.lower() in _OTHER_FORMATS:
        raise FlashtreeError(f"{path}: This format is not read. Save it as CSV or {WORKBOOK}.")
    try:
        with path.open("rb") as file:
            data = b"".join(islice(iter(lambda: file.read(2**20), b""), MOST_MEGABYTES + 1))
    except OSError as error:
        raise FlashtreeError(f"{path}: The file cannot be read: {error.strerror}.") from error
    if len(data) > MOST_MEGABYTES * 2**20:
        raise FlashtreeError(f"{path} is larger than {MOST_MEGABYTES} MB. Use a sample of it.")
    if path.suffix.lower() == WORKBOOK:
        return read_workbook(data, path)
    return read_text(decoded(data, path, encoding), separator)


def decoded(data: bytes, path: Path, encoding: str | None) -> str:
    """With `\\n` line ends."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding or json.detect_encoding(data)).read()
    except LookupError as error:
        raise UsageError(f"There is no text encoding '{encoding}'.") from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise FlashtreeError(
            f"{path}:{line}: This is not {encoding or 'UTF-8'} text. Save the file as UTF-8, or "
            "name its encoding, as in --encoding cp1252."
        ) from error
    return text.removeprefix("\ufeff")
