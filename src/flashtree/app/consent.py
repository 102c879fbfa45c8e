"""Whether a card's code may run in full Python. Nothing is read until a card with code asks."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from threading import Lock

from flashtree.app.settings import Settings
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.snippets.runner import Runner
from flashtree.store import consent
from flashtree.store.index import DeckIndex
from flashtree.study.events import ConsentRequest


class Consent:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._path = settings, settings.paths.consents
        self._shipped: set[str] | None = None
        self._reading = Lock()

    def has_consent(self, card: Card) -> bool:
        digests = _digests([card]) if self._path.exists() else []
        return any(consent.has_consent(self._path, digest) for digest in digests)

    def is_shipped(self, card: Card) -> bool:
        with self._reading:
            if self._shipped is None:
                self._shipped = set(_digests(_shipped_cards(self._settings)))
        return not self._shipped.isdisjoint(_digests([card]))

    def grant(self, file: DeckFile, cards: Iterable[Card]) -> None:
        consent.grant(self._path, file.place, _digests(cards))

    def revoke(self, file: DeckFile, cards: Iterable[Card]) -> None:
        consent.revoke(self._path, file.place, _digests(cards))


def consent_request(file: DeckFile, card: Card, reason: str) -> ConsentRequest:
    from flashtree.snippets.full_python import code_listing

    return ConsentRequest(f"{file.name}/{card.id}", reason, code_listing(card))


def open_runner(settings: Settings) -> Runner:
    """A runner that knows the user's interpreter, and what they have allowed."""
    return Runner(settings.python, Consent(settings))


def _shipped_cards(settings: Settings) -> Iterator[Card]:
    """Read through an index of its own, since any thread may be the first to ask."""
    with closing(DeckIndex(settings.paths.deck_index)) as index:
        for file in settings.library.builtin_decks:
            yield from index.deck(file.path).cards


def _digests(cards: Iterable[Card]) -> list[str]:
    from flashtree.snippets.full_python import code_digest

    return [code_digest(card) for card in cards if card.snippet]
