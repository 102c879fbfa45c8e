"""Whether a card's code may run in full Python."""

from collections.abc import Iterable
from pathlib import Path

from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.snippets.full_python import code_digest
from flashtree.store import consent


class Consent:
    def __init__(self, path: Path, shipped: Iterable[Card]) -> None:
        self._path = path
        self._shipped = set(_digests(shipped))

    def covers(self, card: Card) -> bool:
        return any(
            digest in self._shipped or consent.has_consent(self._path, digest)
            for digest in _digests([card])
        )

    def grant(self, file: DeckFile, cards: Iterable[Card]) -> None:
        consent.grant(self._path, file.place, _digests(cards))

    def revoke(self, file: DeckFile, cards: Iterable[Card]) -> None:
        consent.revoke(self._path, file.place, _digests(cards))


def _digests(cards: Iterable[Card]) -> list[str]:
    return [code_digest(card) for card in cards if card.snippet]
