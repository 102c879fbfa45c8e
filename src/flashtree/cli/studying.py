"""`flashtree study`: wire a session to the real clock, decks, keyboard and editor."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from flashtree.app.notices import notices, require_cards
from flashtree.app.settings import now
from flashtree.app.workspace import Workspace, open_workspace, refuse_blanket_trust
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.errors import FlashtreeError
from flashtree.snippets.runner import Runner
from flashtree.study.prefetch import Dealer
from flashtree.study.queue import Selection
from flashtree.study.session import Session
from flashtree.terminal.console import confirm, is_interactive, warn
from flashtree.terminal.keyboard import open_keyboard
from flashtree.terminal.study.loop import StudyLoop
from flashtree.terminal.study.screen import Screen
from flashtree.terminal.text import plain

_EVERYTHING_DUE = Selection()


def study(
    decks: Sequence[str],
    selection: Selection = _EVERYTHING_DUE,
    trust: bool = False,
    library: Sequence[Path] | None = None,
) -> None:
    refuse_blanket_trust(trust, decks, library)
    with open_workspace(library) as ws, Runner(ws.settings.python) as runner:
        progress = ws.sync(ws.select(decks))
        if not require_cards(ws, selection.tags):
            return
        screen = Screen()
        host = _Host(ws, decks, screen)
        host.show_notices()
        session = Session(progress, ws.settings.rules, now, selection)
        dealer = Dealer(progress, ws.index, runner, lambda card: trust or ws.consent.covers(card))
        try:
            with open_keyboard(screen.redraw) as keyboard:
                StudyLoop(session, dealer, screen, keyboard, host).run()
        finally:
            if any(step.entry for step in session.steps):
                _back_up(ws)


class _Host:
    def __init__(self, ws: Workspace, decks: Sequence[str], screen: Screen) -> None:
        self._ws, self._decks, self._screen = ws, decks, screen

    def ask_consent(self, file: DeckFile, card: Card) -> bool:
        return self._ws.consent.ask(file, card)

    def edit(self, file: DeckFile, card: Card) -> None:
        from flashtree.app.lookup import own_copy

        remarks: list[str] = []
        try:
            path = own_copy(self._ws, file, remarks.append)
            self._edit_until_sound(path, card.line)
            if path != file.path and path.read_bytes() == file.path.read_bytes():
                path.unlink()  # an unchanged copy would only hide the built-in deck's updates
                remarks.clear()
        except (FlashtreeError, OSError) as error:
            remarks.append(str(error))
        self._tell(remarks)

    def _edit_until_sound(self, path: Path, line: int) -> None:
        """Offer to go back while the edit has added errors."""
        from flashtree.app.editor import open_in_editor

        known = {error.message for error in self._ws.index.deck(path).errors}
        while True:
            open_in_editor(path, line)
            errors = [e for e in self._ws.index.deck(path).errors if e.message not in known]
            if not (errors and path.exists() and is_interactive()):
                return
            warn(str(errors[0]))
            if not confirm("Edit it again?"):
                return
            line = errors[0].line

    def follow_edits(self) -> None:
        library = self._ws.settings.library
        library.rescan()
        remaining = [file for deck in self._decks for file in library.find(deck)]
        self._ws.sync(remaining if self._decks else library.files())
        self.show_notices()

    def show_notices(self) -> None:
        self._tell(notices(self._ws))

    def _tell(self, messages: Iterable[str]) -> None:
        for message in messages:
            self._screen.notice(plain(message, "yellow"))


def _back_up(ws: Workspace) -> None:
    from flashtree.store.backups import back_up_daily

    back_up_daily(ws.progress, ws.settings.paths.backups, ws.settings.today)
