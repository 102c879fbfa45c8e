"""What happens when a card cannot be shown."""

from flashtree.app.workspace import Workspace
from flashtree.snippets.faults import CardFault, NeedsConsent
from flashtree.store.cards import StoredCard
from flashtree.study.prefetch import Dealer
from flashtree.terminal.keyboard import Keyboard
from flashtree.terminal.study.screen import Screen


class Faults:
    def __init__(self, ws: Workspace, dealer: Dealer, screen: Screen, keyboard: Keyboard) -> None:
        self._ws, self._dealer, self._screen, self._keyboard = ws, dealer, screen, keyboard
        self._refused_decks: set[str] = set()

    def is_overcome(self, stored: StoredCard, fault: CardFault) -> bool:
        """Ask for consent if that would help, once a deck. Else say why the card is skipped."""
        file, card = self._dealer.source(stored)
        if isinstance(fault, NeedsConsent) and file.place not in self._refused_decks:
            from flashtree.terminal.consent import ask_consent

            with self._keyboard.released():
                if ask_consent(self._ws, file, card, fault.reason):
                    return True
            self._refused_decks.add(file.place)
        self._screen.notice(
            f"{file.path}:{fault.line}: {fault.message}\nSkipped {stored.key}, with no penalty."
        )
        return False
