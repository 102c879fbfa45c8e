"""Whether a card's code may run in full Python, and asking the user."""

from collections.abc import Iterable
from pathlib import Path

from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.snippets.full_python import code_digest, code_listing, needs_full_python
from flashtree.store import consent
from flashtree.terminal import console
from flashtree.terminal.text import code_block

WARNING = "Full Python can reach your files and the network, as any program you run can."


class Consent:
    def __init__(self, path: Path, shipped: Iterable[Card]) -> None:
        self._path = path
        self._shipped = set(_digests(shipped))

    def covers(self, card: Card) -> bool:
        return any(
            digest in self._shipped or consent.has_consent(self._path, digest)
            for digest in _digests([card])
        )

    def ask(self, file: DeckFile, card: Card) -> bool:
        """Ask on the spot, if there is anyone to ask."""
        if not console.is_interactive():
            return False
        reason = needs_full_python(card)
        console.warn(f"{file.name}/{card.id} needs full Python, because {reason}.", "bold")
        console.err.print(code_block(code_listing(card)))
        console.warn(WARNING)
        allowed = console.confirm("Allow this code, now and from now on?")
        if allowed:
            self.grant(file, [card])
        return allowed

    def grant(self, file: DeckFile, cards: Iterable[Card]) -> None:
        consent.grant(self._path, file.place, _digests(cards))

    def revoke(self, file: DeckFile, cards: Iterable[Card]) -> None:
        consent.revoke(self._path, file.place, _digests(cards))


def _digests(cards: Iterable[Card]) -> list[str]:
    return [code_digest(card) for card in cards if card.snippet]
