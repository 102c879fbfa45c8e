"""`flashtree study`: wire a session to the real clock, decks, keyboard and editor."""

from collections.abc import Sequence
from pathlib import Path

from flashtree.cli.notices import notices, require_cards
from flashtree.cli.settings import now
from flashtree.cli.workspace import Workspace, open_workspace
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.errors import FlashtreeError, UsageError
from flashtree.snippets.runner import Runner
from flashtree.study.dealer import Dealer
from flashtree.study.queue import Choice
from flashtree.study.session import Session
from flashtree.terminal.keyboard import open_keyboard
from flashtree.terminal.study.loop import StudyLoop
from flashtree.terminal.study.screen import Screen
from flashtree.terminal.text import plain

_EVERYTHING_DUE = Choice()


def study(
    decks: Sequence[str],
    choice: Choice = _EVERYTHING_DUE,
    trust: bool = False,
    library: Sequence[Path] | None = None,
) -> None:
    if trust and not decks:
        raise UsageError("--trust needs the decks to be named: flashtree study DECK --trust")
    with open_workspace(library) as ws, Runner(ws.settings.python) as runner:
        progress = ws.sync(ws.select(decks))
        if not require_cards(ws, choice.tags):
            return
        screen = Screen()
        host = _Host(ws, decks, screen)
        host.show_notices()
        session = Session(progress, ws.settings.rules, now, choice)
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
        from flashtree.cli.editor import open_in_editor
        from flashtree.cli.lookup import own_copy

        try:
            open_in_editor(own_copy(self._ws, file), card.line)
        except FlashtreeError as error:
            self._screen.notice(plain(str(error), "yellow"))

    def follow_edits(self) -> None:
        self._ws.settings.library.rescan()
        self._ws.sync(self._ws.select(self._decks))
        self.show_notices()

    def show_notices(self) -> None:
        for notice in notices(self._ws):
            self._screen.notice(plain(notice, "yellow"))


def _back_up(ws: Workspace) -> None:
    from flashtree.store.backups import back_up_daily

    back_up_daily(ws.progress, ws.settings.paths.backups, ws.settings.today)
