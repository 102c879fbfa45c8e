"""Read a deck file. PyYAML is loaded only when a deck has to be parsed."""

import codecs
import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flashtree.decks.model import Deck, Problem
from flashtree.decks.yaml.nodes import Node, Report
from flashtree.errors import FlashtreeError

MAX_BYTES = 64 * 1024 * 1024
_TOO_LARGE = "The file is larger than 64 MB, which is the limit for a deck. Split it."


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise FlashtreeError(f"{path}: {_TOO_LARGE}")
        return path.read_bytes()
    except OSError as error:
        raise FlashtreeError(f"{path}: The file cannot be read: {error.strerror}.") from error


def read_deck(data: bytes, file: str) -> Deck:
    """Return the valid cards and every problem. `file` only labels the problems."""
    from flashtree.decks.yaml.composer import PastLimit
    from flashtree.decks.yaml.documents import deck_of

    if len(data) > MAX_BYTES:
        return _unreadable(Problem(file, 1, _TOO_LARGE))
    try:
        with collector_paused():
            return deck_of(documents_in(decode(data)), Report(file))
    except PastLimit as limit:
        return _unreadable(Problem(file, limit.line, str(limit)))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = f"This line is not valid {error.encoding.upper()} text. Save the file as UTF-8."
        return _unreadable(Problem(file, line, message))
    except MemoryError:
        pass  # reported below, once what was read has been freed
    raise FlashtreeError(f"{file}: There is not enough memory to read this deck. Split it.")


def decode(data: bytes, errors: str = "strict", encoding: str | None = None) -> str:
    """Return a deck's text, with `\\n` line ends."""
    text = data.decode(encoding or json.detect_encoding(data), errors)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encoding_of(data: bytes) -> str:
    """The encoding under which a deck is written back to the byte, byte-order mark and all."""
    encoding = json.detect_encoding(data)
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(codecs.BOM_LE) else "-be")
    return encoding


def documents_in(text: str) -> list[Node]:
    """Parse a deck's text. A syntax error becomes a pitfall on the smallest node that holds it."""
    import yaml

    from flashtree.decks.yaml.composer import Composer

    # libyaml breaks lines at these and editors do not; and it does not count a byte-order mark.
    for invisible in "\x85\u2028\u2029":
        text = text.replace(invisible, " ")
    text = text.lstrip("\ufeff").replace("\n\ufeff", "\n")
    try:
        composer = Composer()
        documents = composer.documents(text)
    except yaml.YAMLError as error:
        from flashtree.decks.yaml.salvage import salvage

        composer = Composer()
        documents = salvage(text, error, composer)
    composer.flag_unused_anchors()
    return documents


def _unreadable(problem: Problem) -> Deck:
    return Deck(problems=(problem,), readable=False)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and no cycles, which collecting would only slow down."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            # This ages the new objects, or the next collection would scan them all at once.
            gc.freeze()
            gc.unfreeze()
            gc.enable()
