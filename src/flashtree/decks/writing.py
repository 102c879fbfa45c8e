"""Write files so that a crash, or a second writer, never leaves one damaged."""

import codecs
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from flashtree.decks.model import Card, Deck
from flashtree.decks.reader import read_bytes, read_deck
from flashtree.errors import FlashtreeError


@contextmanager
def atomic_target(path: Path) -> Iterator[Path]:
    """Give an empty temporary file, which replaces `path` if the block succeeds."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".flashtree-{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise FlashtreeError(f"{path} cannot be written: it is read-only, or not a file.")
        temporary.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, temporary)
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        temporary.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_target(path) as temporary:
        temporary.write_bytes(data)


def append_cards(path: Path, cards: Iterable[Mapping[str, object]]) -> Deck:
    """Add cards to a deck, which is created if need be, and return the deck as it then reads.

    Nothing is written unless every new card is sound and every old one reads as before.
    """
    new_cards = list(cards)
    with _one_writer(path):
        before = read_bytes(path) if path.exists() else b""
        old = read_deck(before, str(path))
        if not new_cards:
            return old
        try:
            _require_readable(old)
            after = _extended(before, new_cards)
            new = read_deck(after, str(path))
            _require_only_additions(old, new, len(new_cards))
        except FlashtreeError as error:
            raise FlashtreeError(f"Nothing was added to {path}. {error}") from error
        write_atomically(path, after)
    return new


def _extended(data: bytes, cards: list[Mapping[str, object]]) -> bytes:
    from flashtree.decks.insertion import with_cards

    encoding = encoding_of(data)
    return with_cards(data.decode(encoding), cards).encode(encoding)


def encoding_of(data: bytes) -> str:
    """The encoding under which a deck is written back to the byte, byte-order mark and all."""
    encoding = json.detect_encoding(data)
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(codecs.BOM_LE) else "-be")
    return encoding


def _require_readable(deck: Deck) -> None:
    if not (deck.readable or deck.cards or deck.broken_cards):
        fault = deck.errors[0]
        raise FlashtreeError(f"Mend line {fault.line} first: {fault.message}")


def _require_only_additions(old: Deck, new: Deck, count: int) -> None:
    kept, added = new.cards[: len(old.cards)], new.cards[len(old.cards) :]
    is_intact = list(map(_texts, kept)) == list(map(_texts, old.cards))
    if is_intact and len(added) == count and len(new.errors) <= len(old.errors):
        return
    known = {error.message for error in old.errors}
    faults = (error.message for error in new.errors if error.message not in known)
    raise FlashtreeError(next(faults, "It would not read back as written. Run `flashtree check`."))


def _texts(card: Card) -> tuple[object, ...]:
    code = card.snippet and card.snippet.code.text
    return card.question, card.answer, card.cloze, card.hint, card.notes, card.tags, code


@contextmanager
def _one_writer(path: Path) -> Iterator[None]:
    """Lock the deck's folder: the file itself is replaced, and a lock file would be litter."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    folder = Path(os.path.realpath(path)).parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise _unwritable(path, error) from error
    try:
        with suppress(OSError):  # some network file systems have no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _sync_folder(folder: Path) -> None:
    """Make a rename durable, on the systems that can sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _unwritable(path: Path, error: OSError) -> FlashtreeError:
    return FlashtreeError(f"{path} cannot be written: {error.strerror or error}.")
