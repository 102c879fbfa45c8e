"""`flashtree study`: wire a session to the real clock, decks, keyboard and editor."""

from collections.abc import Sequence
from pathlib import Path

from flashtree.app.notices import tell_notices
from flashtree.app.settings import now
from flashtree.app.workspace import Workspace, refuse_blanket_trust
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card, Problem
from flashtree.errors import FlashtreeError
from flashtree.snippets.runner import Runner
from flashtree.study.prefetch import Dealer
from flashtree.study.queue import Selection
from flashtree.study.session import Session
from flashtree.terminal.console import confirm_if_present, is_interactive, warn
from flashtree.terminal.keyboard import open_keyboard
from flashtree.terminal.study.loop import StudyLoop
from flashtree.terminal.study.screen import Screen
from flashtree.terminal.text import plain
from flashtree.terminal.workspace import open_workspace, require_cards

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
        ws.tell = lambda message: screen.notice(plain(message, "yellow"))
        tell_notices(ws)
        host = _Host(ws, decks)
        session = Session(progress, ws.settings.rules, now, selection)
        dealer = Dealer(progress, ws.index, runner, lambda card: trust or ws.consent.covers(card))
        try:
            with open_keyboard(screen.redraw) as keyboard:
                StudyLoop(session, dealer, screen, keyboard, host).run()
        finally:
            if any(step.entry for step in session.steps):
                _back_up(ws)


class _Host:
    def __init__(self, ws: Workspace, decks: Sequence[str]) -> None:
        self._ws, self._decks = ws, decks

    def ask_consent(self, file: DeckFile, card: Card) -> bool:
        from flashtree.terminal.consent import ask_consent

        return ask_consent(self._ws, file, card)

    def edit(self, file: DeckFile, card: Card) -> None:
        from flashtree.app.editor import edit_deck
        from flashtree.app.lookup import copy_notice, own_copy

        ws = self._ws
        known = {error.message for error in ws.deck(file).errors}

        def added_errors(path: Path) -> list[Problem]:
            errors = [error for error in ws.index.deck(path).errors if error.message not in known]
            if errors and is_interactive():
                warn(str(errors[0]))
            return errors

        try:
            path = own_copy(ws, file, quietly=True)
            edit_deck(ws, path, card.line, added_errors, confirm_if_present)
            if path != file.path and path.read_bytes() == file.path.read_bytes():
                path.unlink()  # an unchanged copy would only hide the built-in deck's updates
            elif path != file.path:
                ws.tell(copy_notice(path))
        except (FlashtreeError, OSError) as error:
            ws.tell(str(error))

    def follow_edits(self) -> None:
        library = self._ws.settings.library
        library.rescan()
        remaining = [file for deck in self._decks for file in library.find(deck)]
        self._ws.sync(remaining if self._decks else library.files())
        tell_notices(self._ws)


def _back_up(ws: Workspace) -> None:
    from flashtree.store.backups import back_up_daily

    back_up_daily(ws.progress, ws.settings.paths.backups, ws.settings.today)
