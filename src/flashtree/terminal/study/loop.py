"""A whole session at the keyboard: card after card, then the summary."""

from contextlib import suppress
from importlib import import_module

from rich.text import Text

from flashtree.app.sitting import Sitting
from flashtree.app.workspace import Workspace
from flashtree.errors import FlashtreeError
from flashtree.store.cards import StoredCard
from flashtree.study.prefetch import DealtCard, DeckChanged
from flashtree.study.session import CardChanged
from flashtree.study.turn import Refused, Turn
from flashtree.terminal import console
from flashtree.terminal.keyboard import Keyboard
from flashtree.terminal.study import status, summary
from flashtree.terminal.study.faults import Faults
from flashtree.terminal.study.media import prepare_pictures
from flashtree.terminal.study.screen import Screen
from flashtree.terminal.study.turn import TurnView
from flashtree.terminal.text import plain, preload

_CARDS_AHEAD = 3


class StudyLoop:
    def __init__(self, sitting: Sitting, screen: Screen, keyboard: Keyboard) -> None:
        self._sitting, self._screen, self._keyboard = sitting, screen, keyboard
        self._session, self._dealer = session, _ = sitting.session, sitting.dealer
        self._latest = (
            summary.opening(session.picked, session.selection.cram) if session.queue else Text()
        )
        self._faults = Faults(sitting.ws, self._dealer, screen, keyboard)
        self._is_preloaded = self._is_summarised = self._has_added = False

    def run(self) -> None:
        try:
            with suppress(EOFError, KeyboardInterrupt):
                while self._play_next():
                    pass
        finally:
            self._dealer.close()
        if not self._is_summarised:
            self._note_last_step()  # an interruption may have come before it was noted
            self._summarise()
        self._screen.draw()

    def _play_next(self) -> bool:
        stored = self._session.current()
        if stored is None:
            return bool(self._session.steps) and self._offer_last_undo()
        if dealt := self._deal(stored):
            return self._play(Turn(dealt, self._dealer, self._session))
        return True

    def _deal(self, stored: StoredCard) -> DealtCard | None:
        """None if the queue has changed instead."""
        try:
            if dealt := self._faults.deal(stored):
                return dealt
            self._session.leave_out(stored)
        except DeckChanged:
            self._follow_edits()
        return None

    def _play(self, turn: Turn) -> bool:
        view = self._open(turn)
        try:
            while (key := view.play()) in ("a", "n"):
                try:
                    if key == "n":
                        view.remark(self._add_card(turn.dealt), "dim")
                    else:
                        turn = turn.another()
                        self._note_last_step()
                        view = self._open(turn)
                except (Refused, FlashtreeError) as refusal:
                    view.remark(str(refusal))
        except CardChanged:
            self._latest = Text(
                " That card changed in another session, so this answer was not counted.", "yellow"
            )
            return True
        self._obey(key, turn)
        if self._has_added:
            self._follow_edits()
        return key != "q"

    def _open(self, turn: Turn) -> TurnView:
        session, screen, dealt = self._session, self._screen, turn.dealt
        done = len(session.steps) - turn.is_practice
        total = len(session.steps) + len(session.queue) + session.held_back
        standing = status.standing(dealt.stored, session.today, session.selection.cram)
        label = "practice" if turn.is_practice else standing
        screen.new_page(self._latest, status.Header(dealt.file.name, label, done, total))
        return TurnView(turn, screen, self._keyboard, self._commands, lambda: self._get_ahead(turn))

    def _commands(self, turn: Turn) -> dict[str, str]:
        return {
            "a": "another" * turn.has_another,
            "s": "skip" * (turn.answer is None),
            "u": "undo" * bool(self._session.steps or turn.is_half_done),
            "e": "edit",
            "!": "suspend",
            "n": "new card",
            "q": "quit",
        }

    def _obey(self, key: str, turn: Turn) -> None:
        if key == "s" and not (turn.answer or turn.is_practice):
            self._session.skip(turn.dealt.stored)
        elif key == "!":
            self._session.suspend(turn.dealt.stored)
        elif key == "e":
            with self._keyboard.released():
                self._sitting.edit(turn.dealt, _offer_to_edit_again)
            self._follow_edits()
        self._note_last_step()
        if key == "u" and turn.is_half_done and not turn.is_practice:
            self._latest = Text(" Undid the parts answered so far.", "dim")
        elif key == "u":
            self._undo()

    def _add_card(self, dealt: DealtCard) -> str:
        from flashtree.app.adding import card_content

        lines = [Text(" A new card. An empty line cancels it.", "dim")]

        def ask(label: str) -> str:
            self._screen.draw(*lines, spare_rows=1)
            text = self._keyboard.line(f" {label}: ")
            lines.append(plain(f" {label}: {text}"))
            return text

        deck = self._sitting.add(dealt.file, card_content("", [], ask))
        self._has_added = True
        return f"Added a card to {deck}."

    def _undo(self) -> None:
        step = self._session.undo()
        self._latest = Text(
            f" Undid the last {step.action}." if step else " There is nothing to undo.", "dim"
        )

    def _note_last_step(self) -> None:
        if self._session.steps:
            result = status.result(self._session.steps[-1], self._session.today)
            self._latest = Text.assemble((" Last:", "dim"), result)

    def _follow_edits(self) -> None:
        self._has_added = False
        self._sitting.follow_edits(self._ask_about_suggestions)
        self._session.requeue()

    def _ask_about_suggestions(self, ws: Workspace) -> None:
        from flashtree.terminal.suggestions import ask_about_suggestions

        with self._keyboard.released():
            ask_about_suggestions(ws)

    def _offer_last_undo(self) -> bool:
        if self._screen.redraws:
            self._summarise()
            keys = status.labelled_key("enter", "finish"), status.labelled_key("u", "undo")
            self._screen.draw(status.KeyLine(keys))
        if self._keyboard.key() != "u":
            return False
        self._is_summarised = False
        self._undo()
        return True

    def _summarise(self) -> None:
        session = self._session
        lines = summary.tally(session.steps)
        if session.selection.cram and not session.picked.reviews:
            lines = summary.nothing_to_cram(session.selection)
        else:
            lines += summary.what_next(session.outlook(), session.today, studied=bool(lines))
        latest = [self._latest] if session.steps else []
        self._screen.new_page(*latest, Text(), self._screen.boxed(*lines, style="cyan"))
        self._is_summarised = True

    def _get_ahead(self, turn: Turn) -> None:
        """Do what the next keys will need, while the learner reads."""
        upcoming = self._session.upcoming(_CARDS_AHEAD)
        # With nothing else to come, a miss brings this card straight back.
        self._dealer.prepare(upcoming or [turn.dealt.stored], turn.dealt)
        prepare_pictures(turn, upcoming[:1], self._dealer, self._screen)
        if self._screen.redraws and not self._is_preloaded:
            self._dealer.background.submit(preload)
            self._dealer.background.submit(import_module, "flashtree.terminal.working")
            self._is_preloaded = True


def _offer_to_edit_again(error: str) -> bool:
    if not console.is_interactive():
        return False
    console.warn(error)
    return console.confirm("Edit it again?")
