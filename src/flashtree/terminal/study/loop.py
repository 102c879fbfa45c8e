"""A whole session at the keyboard: card after card, then the summary."""

from contextlib import suppress
from typing import Protocol

from rich.text import Text

from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.snippets.faults import CardFault, NeedsConsent
from flashtree.store.cards import StoredCard
from flashtree.study.prefetch import Dealer, DealtCard, DeckChanged
from flashtree.study.session import CardChanged, Session
from flashtree.terminal.keyboard import Keyboard
from flashtree.terminal.study import blocks, summary
from flashtree.terminal.study.screen import Screen, header, key_help
from flashtree.terminal.study.turn import CardTurn, Command, Interruption
from flashtree.terminal.text import plain, preload

_CARDS_AHEAD = 3


class Host(Protocol):
    """What a session needs from the command that runs it."""

    def ask_consent(self, file: DeckFile, card: Card) -> bool: ...
    def edit(self, file: DeckFile, card: Card) -> None: ...
    def follow_edits(self) -> None: ...


class StudyLoop:
    def __init__(
        self, session: Session, dealer: Dealer, screen: Screen, keyboard: Keyboard, host: Host
    ) -> None:
        self._session, self._dealer, self._host = session, dealer, host
        self._screen, self._keyboard = screen, keyboard
        self._latest = (
            summary.opening(session.plan, session.selection.cram) if session.queue else Text()
        )
        self._refused_decks: set[str] = set()
        self._is_preloaded = self._is_summarised = False

    def run(self) -> None:
        try:
            with suppress(EOFError, KeyboardInterrupt):
                while self._play_next():
                    pass
        finally:
            self._dealer.close()
        if not self._is_summarised:
            self._summarise()
        self._screen.draw()

    def _play_next(self) -> bool:
        stored = self._session.current()
        if stored is None:
            return bool(self._session.steps) and self._offer_last_undo()
        if dealt := self._deal(stored):
            return self._play(dealt)
        return True

    def _deal(self, stored: StoredCard) -> DealtCard | None:
        """None if the queue has changed instead, or the card has just been allowed to run."""
        try:
            try:
                return self._dealer.deal(stored)
            except CardFault as fault:
                self._handle_fault(stored, fault)
        except DeckChanged:
            self._follow_edits()
        return None

    def _handle_fault(self, stored: StoredCard, fault: CardFault) -> None:
        file, card = self._dealer.source(stored)
        if isinstance(fault, NeedsConsent) and file.place not in self._refused_decks:
            with self._keyboard.released():
                if self._host.ask_consent(file, card):
                    return
            self._refused_decks.add(file.place)
        message = (
            f"{file.path}:{fault.line}: {fault.message}\nSkipped {stored.key}, with no penalty."
        )
        self._screen.notice(plain(message, "yellow"))
        self._session.leave_out(stored)

    def _play(self, dealt: DealtCard) -> bool:
        session, screen = self._session, self._screen
        done = len(session.steps)
        status = blocks.standing(dealt.stored, session.today, session.selection.cram)
        top = header(dealt.file.name, status, done, done + len(session.queue), screen.width)
        screen.new_page(self._latest, Text(), top)
        playing = CardTurn(dealt, session, self._dealer, screen, self._keyboard)
        try:
            playing.play(self._while_reading)
        except Interruption as interruption:
            return self._obey(interruption.command, dealt, playing.is_saved)
        except CardChanged:
            self._latest = Text(
                " That card changed in another session, so this answer was not counted.", "yellow"
            )
        else:
            self._note_last_step()
        return True

    def _obey(self, command: Command, dealt: DealtCard, is_saved: bool) -> bool:
        if command == Command.SKIP and not is_saved:
            self._session.skip(dealt.stored)
        elif command == Command.SUSPEND:
            self._session.suspend(dealt.stored)
        elif command == Command.EDIT:
            with self._keyboard.released():
                self._host.edit(dealt.file, dealt.card)
            self._follow_edits()
        self._note_last_step()
        if command == Command.UNDO:
            self._undo()
        return command != Command.QUIT

    def _undo(self) -> None:
        step = self._session.undo()
        self._latest = Text(
            f" Undid the last {step.action}." if step else " There is nothing to undo.", "dim"
        )

    def _note_last_step(self) -> None:
        if self._session.steps:
            self._latest = blocks.result(self._session.steps[-1], self._session.today)

    def _follow_edits(self) -> None:
        self._host.follow_edits()
        self._session.replan()

    def _offer_last_undo(self) -> bool:
        if self._screen.redraws:
            self._summarise()
            self._screen.draw(key_help([("enter", "finish"), ("u", "undo")], self._screen.width))
        if self._keyboard.key() != Command.UNDO.value:
            return False
        self._is_summarised = False
        self._undo()
        return True

    def _summarise(self) -> None:
        session = self._session
        lines = summary.tally(session.steps)
        lines += summary.what_next(session.outlook(), session.today, studied=bool(lines))
        latest = [self._latest] if session.steps else []
        self._screen.new_page(*latest, Text(), self._screen.boxed(*lines, style="cyan"))
        self._is_summarised = True

    def _while_reading(self) -> None:
        self._dealer.prepare(self._session.upcoming(_CARDS_AHEAD))
        if self._screen.redraws and not self._is_preloaded:
            self._dealer.background.submit(preload)
            self._is_preloaded = True
