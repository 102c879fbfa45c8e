"""Which reader serves which file."""

from pathlib import Path

from flashtree.decks.reader import decode, read_bytes
from flashtree.errors import FlashtreeError, UsageError
from flashtree.exchange.anki.reading import read_package
from flashtree.exchange.markdown.hashcards import read_markdown
from flashtree.exchange.model import Source, Track
from flashtree.exchange.records import read_json
from flashtree.exchange.tables.delimited import TableOptions, read_delimited
from flashtree.exchange.yaml_files import read_yaml

_MOST_LINES = 2_000_000
_PACKAGES = (".apkg", ".colpkg")
_TABLES = (".csv", ".tsv", ".txt", ".tab")
_MARKDOWN = (".md", ".markdown")
_SUFFIXES = (*_PACKAGES, *_TABLES, *_MARKDOWN, ".yaml", ".yml", ".json")


def read_source(
    path: Path, scratch: Path, options: TableOptions, encoding: str | None, track: Track
) -> Source:
    """Read a file by its extension. Only `scratch` is written to."""
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        raise UsageError(
            f"Cannot tell the format of {path}. Import reads {', '.join(_SUFFIXES)}. "
            "From a spreadsheet, save as CSV first."
        )
    if suffix not in _TABLES and options != TableOptions({}):
        raise UsageError(f"Options for columns and separators only suit {', '.join(_TABLES)}.")
    if not path.is_file():
        raise FlashtreeError(f"There is no file {path}.")
    if suffix in _PACKAGES:
        return read_package(path, scratch, track)
    text = _text_of(path, encoding)
    if text.count("\n") > _MOST_LINES:
        raise FlashtreeError(f"An import takes at most {_MOST_LINES:,} lines. Split the file.")
    if suffix in _TABLES:
        return read_delimited(text, options, track)
    if suffix in _MARKDOWN:
        return read_markdown(text, path.parent)
    return read_json(text) if suffix == ".json" else read_yaml(text)


def _text_of(path: Path, encoding: str | None) -> str:
    data = read_bytes(path)
    try:
        return decode(data, encoding=encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise UsageError(f"There is no text encoding '{encoding}'.") from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise FlashtreeError(
            f"{path}:{line}: This is not {encoding or 'UTF-8'} text. Save the file as UTF-8, or "
            "name its encoding, as in --encoding cp1252."
        ) from error
