"""A quiz at the keyboard: question after question, then the misses and the score."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import ceil

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from flashtree.app.workspace import Workspace
from flashtree.scheduling.model import Grade
from flashtree.study.prefetch import Dealer, DealtCard, DeckChanged
from flashtree.study.quiz import Marked, Quiz
from flashtree.study.topics import Advice
from flashtree.study.turn import Turn
from flashtree.terminal.console import say
from flashtree.terminal.keyboard import Keyboard, open_keyboard
from flashtree.terminal.media.gallery import Gallery
from flashtree.terminal.study.blocks import block_for
from flashtree.terminal.study.faults import Faults
from flashtree.terminal.study.media import prepare_pictures
from flashtree.terminal.study.screen import Screen
from flashtree.terminal.study.status import Header
from flashtree.terminal.study.turn import TurnView
from flashtree.terminal.text import plain
from flashtree.wording import counted

_COMMANDS = {"s": "later", "q": "finish"}


def give_quiz(
    ws: Workspace, quiz: Quiz, dealer: Dealer, screen: Screen, arguments: Sequence[str]
) -> None:
    """`arguments` name the decks and tags, for the command that practises the misses."""
    with open_keyboard(screen) as keyboard, suppress(EOFError, KeyboardInterrupt):
        faults = Faults(ws, dealer, screen, keyboard)
        while stored := quiz.current():
            try:
                dealt = faults.deal(stored, quiz.seed_of(stored))
            except DeckChanged:
                screen.notice(f"Skipped {stored.key}, since its deck has been edited.")
                dealt = None
            if not dealt:
                quiz.leave_out()
            elif _ask(quiz, dealt, dealer, screen, keyboard) == "q":
                break
    # The score comes last, where a long list of misses cannot push it off the screen.
    misses = (
        block
        for number, marked in enumerate(quiz.marked, 1)
        if marked.grade < Grade.GOOD
        for block in _review(number, marked, dealer, screen)
    )
    screen.new_page(*misses, Text(), screen.boxed(*_score(quiz), style="cyan"))
    screen.draw()
    if any(marked.grade == Grade.AGAIN for marked in quiz.marked):
        advice = Advice("To practise what you missed", ["--cram", "--weak"])
        say(f"{advice.reason}:\n  {advice.command(arguments)}")


def _ask(quiz: Quiz, dealt: DealtCard, dealer: Dealer, screen: Screen, keyboard: Keyboard) -> str:
    status = "quiz"
    if (left := quiz.time_left) is not None:
        status += f", {ceil(left.total_seconds() / 60)} min left"
    opening = [] if quiz.marked else [Text(" The verdicts come at the end.", "dim")]
    screen.new_page(*opening, Header(dealt.file.name, status, len(quiz.marked), quiz.size))
    turn = Turn(dealt, dealer)

    def get_ahead() -> None:
        dealer.prepare(quiz.waiting[1:3], dealt, quiz.seed_of)
        prepare_pictures(turn, quiz.waiting[1:2], dealer, screen)

    view = TurnView(turn, screen, keyboard, lambda _: _COMMANDS, get_ahead)
    key = view.play()
    if turn.answer:
        quiz.record(turn)
    elif key == "s":
        quiz.put_off()
    return key


def _review(
    number: int, marked: Marked, dealer: Dealer, screen: Screen
) -> Iterator[RenderableType]:
    dealt = marked.dealt
    yield Text.assemble((f"\n Question {number}", "bold"), plain(f" · {dealt.stored.key}", "dim"))
    gallery = Gallery(dealt.file.path)
    yield from filter(None, (block_for(event, screen, gallery) for event in marked.review(dealer)))


def _score(quiz: Quiz) -> Iterator[RenderableType]:
    if not quiz.marked:
        yield Text("No question was answered.", "bold")
        return
    right = sum(marked.grade != Grade.AGAIN for marked in quiz.marked)
    yield Text(f"Score: {right} of {quiz.size} ({right / quiz.size:.0%})", "bold")
    if quiz.waiting:
        time_up = "Time ran out. " * (quiz.current() is None)
        yield Text(f"{time_up}{counted(len(quiz.waiting), 'question')} not answered.")
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold")
    table.add_column(justify="right", no_wrap=True)
    for topic, right, asked in quiz.scores():
        style = "green" if right == asked else "yellow"
        table.add_row(plain(topic), Text(f"{right} of {asked}", style))
    yield Group(Text(), table, Text())
    placed = sum(marked.is_placed for marked in quiz.marked)
    if placed:
        yield Text(f"Placed {counted(placed, 'new card')} as known. `study` starts on the rest.")
    yield Text(f"The same paper again: --seed {quiz.paper.seed}", "dim")
