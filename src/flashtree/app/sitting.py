"""A study session on the real clock and decks, and the changes made to the decks during it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from flashtree.app.consent import open_runner
from flashtree.app.notices import tell_notices
from flashtree.app.settings import now
from flashtree.app.workspace import Workspace
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Problem
from flashtree.errors import FlashtreeError
from flashtree.store.cards import count_suggestions
from flashtree.study.prefetch import Dealer, DealtCard, DeckChanged
from flashtree.study.queue import Selection
from flashtree.study.session import Session

_OWN_DECK = "my-cards"


class Sitting(NamedTuple):
    ws: Workspace
    decks: Sequence[str]
    session: Session
    dealer: Dealer

    def edit(self, dealt: DealtCard, offer_again: Callable[[str], bool]) -> None:
        """Only an error that the edit has added is a reason to go back."""
        from flashtree.app.editor import edit_deck
        from flashtree.app.lookup import copy_notice, own_copy

        ws, file = self.ws, dealt.file

        def line_to_fix(path: Path) -> int | None:
            added = (error for error in ws.index.deck(path).errors if error.message not in known)
            error: Problem | None = next(added, None)
            return error.line if error and offer_again(str(error)) else None

        try:
            known = {error.message for error in ws.deck(file).errors}
            path = own_copy(ws, file, quietly=True)
            edit_deck(ws, path, dealt.card.line, line_to_fix)
            if path != file.path and path.read_bytes() == file.path.read_bytes():
                path.unlink()  # an unchanged copy would only hide the built-in deck's updates
            elif path != file.path:
                ws.tell(copy_notice(path))
        except (FlashtreeError, OSError) as error:
            ws.tell(str(error))

    def add(self, file: DeckFile, card: Mapping[str, object]) -> str:
        """Add to this deck, and give its name. A built-in one is spared, to keep its updates."""
        from flashtree.app.lookup import writable_deck
        from flashtree.decks.writing.appending import append_cards

        try:
            append_cards(writable_deck(self.ws, _OWN_DECK) if file.builtin else file.path, [card])
        except OSError as error:
            raise FlashtreeError(f"Nothing was added: {error.strerror}.") from error
        return _OWN_DECK if file.builtin else file.name

    def follow_edits(self, ask: Callable[[Workspace], None]) -> None:
        library = self.ws.settings.library
        library.rescan()
        remaining = [file for deck in self.decks for file in library.find(deck)]
        self.ws.sync(remaining if self.decks else library.files())
        if count_suggestions(self.ws.progress):
            ask(self.ws)
        tell_notices(self.ws)


@contextmanager
def open_sitting(
    ws: Workspace, decks: Sequence[str], selection: Selection, trust: bool
) -> Iterator[Sitting]:
    """The workspace must be in step with the decks."""
    tell_notices(ws)
    with open_runner(ws.settings) as runner:
        session = Session(ws.progress, ws.settings.rules, now, selection)
        dealer = Dealer(ws.progress, ws.index, runner, trust, ws.settings.library.files)
        with suppress(DeckChanged):
            if first := session.current():
                runner.warm_up_for(dealer.source(first)[1])  # while the screen's modules load
        try:
            yield Sitting(ws, decks, session, dealer)
        finally:
            if any(step.entry for step in session.steps):
                from flashtree.store.backups import back_up_daily

                back_up_daily(ws.progress, ws.settings.paths.backups, ws.settings.today)
