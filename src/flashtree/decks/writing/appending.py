"""Append cards to a deck file, leaving what is there as it was typed."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from flashtree.decks.model import Card, Deck
from flashtree.decks.reader import encoding_of, read_bytes, read_deck
from flashtree.decks.writing.atomic import one_writer, write_atomically
from flashtree.errors import FlashtreeError


def append_cards(path: Path, cards: Iterable[Mapping[str, object]]) -> Deck:
    """Add cards to a deck, which is created if need be, and return the deck as it then reads.

    Nothing is written unless every new card is valid and every old one reads as before.
    """
    new_cards = list(cards)
    with one_writer(path):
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
    from flashtree.decks.writing.insertion import with_cards

    encoding = encoding_of(data)
    return with_cards(data.decode(encoding), cards).encode(encoding)


def _require_readable(deck: Deck) -> None:
    if not (deck.readable or deck.cards or deck.broken_cards):
        fault = deck.errors[0]
        raise FlashtreeError(f"Fix line {fault.line} first: {fault.message}")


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
    return card.question, card.answer, card.cloze, card.hints, card.notes, card.tags, code
