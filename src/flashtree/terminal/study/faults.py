"""Deal a card, and cope if it cannot be shown."""

from flashtree.app.workspace import Workspace
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.snippets.faults import CardFault, NeedsConsent
from flashtree.store.cards import StoredCard
from flashtree.study.prefetch import Dealer, DealtCard
from flashtree.terminal.keyboard import Keyboard
from flashtree.terminal.study.screen import Screen


class Faults:
    def __init__(self, ws: Workspace, dealer: Dealer, screen: Screen, keyboard: Keyboard) -> None:
        self._ws, self._dealer, self._screen, self._keyboard = ws, dealer, screen, keyboard
        self._refused_decks: set[str] = set()

    def deal(self, stored: StoredCard, seed: int | None = None) -> DealtCard | None:
        """None if the card must be skipped, which the next page explains. Raises DeckChanged."""
        try:
            return self._dealer.deal(stored, seed)
        except CardFault as fault:
            file, card = self._dealer.source(stored)
            if isinstance(fault, NeedsConsent) and self._is_allowed(file, card, fault.reason):
                return self.deal(stored, seed)
            skipped = f"Skipped {stored.key}, with no penalty."
            self._screen.notice(f"{file.path}:{fault.line}: {fault.message}\n{skipped}")
            return None

    def _is_allowed(self, file: DeckFile, card: Card, reason: str) -> bool:
        """Ask for consent on a page of its own, unless it has been refused for this deck."""
        from flashtree.terminal.consent import ask_consent

        if file.place in self._refused_decks:
            return False
        self._screen.new_page()
        self._screen.draw()
        with self._keyboard.released():
            if ask_consent(self._ws, file, card, reason):
                return True
        self._refused_decks.add(file.place)
        return False
