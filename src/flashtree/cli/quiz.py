"""`flashtree quiz`."""

from contextlib import closing
from typing import Annotated

import typer

from flashtree.app.consent import open_runner
from flashtree.app.notices import tell_notices
from flashtree.app.settings import now
from flashtree.app.workspace import refuse_blanket_trust
from flashtree.cli.options import (
    DeckArguments,
    LibraryOption,
    TagOption,
    TrustOption,
    naming,
)
from flashtree.errors import FlashtreeError, UsageError
from flashtree.snippets.showing import fresh_seed
from flashtree.store.backups import back_up_daily
from flashtree.study.prefetch import Dealer
from flashtree.study.quiz import Paper, Quiz
from flashtree.terminal.quiz import give_quiz
from flashtree.terminal.study.screen import Screen
from flashtree.terminal.workspace import open_workspace, require_cards

_LONGEST_MINUTES = 1440


def command(
    decks: DeckArguments = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="Ask at most N questions.")] = 20,
    minutes: Annotated[
        float | None, typer.Option(metavar="N", help="Ask no further question after N minutes.")
    ] = None,
    tag: TagOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same paper.")
    ] = None,
    place: Annotated[
        bool,
        typer.Option("--place", help="Count a right answer to an unseen card as its first Good."),
    ] = False,
    with_unseen: Annotated[
        bool, typer.Option("--all", help="Also ask cards that you have not seen.")
    ] = False,
    trust: TrustOption = False,
    library: LibraryOption = None,
) -> None:
    """Sit a mock exam, with the verdicts at the end. Changes no schedule, unless with --place."""
    refuse_blanket_trust(trust, decks, library)
    if minutes is not None and not 0 < minutes <= _LONGEST_MINUTES:
        raise UsageError(f"--minutes must be more than 0, and at most {_LONGEST_MINUTES:,}.")
    seed = fresh_seed() if seed is None else seed
    paper = Paper(seed, count, tag or (), minutes, place, with_unseen)
    with open_workspace(library) as ws, open_runner(ws.settings) as runner:
        progress = ws.sync(ws.select(decks))
        if not require_cards(ws, paper.tags):
            return
        quiz = Quiz(progress, ws.index, ws.settings.rules, now, paper)
        if not quiz.size:
            raise FlashtreeError(
                "A quiz needs cards that check their reply, and none of these does. Give a card "
                "`typed: true`, `choices` or `expect`, or practise with `flashtree study --cram`."
            )
        screen = Screen()
        ws.tell = screen.notice
        tell_notices(ws)
        with closing(Dealer(progress, ws.index, runner, trust)) as dealer:
            give_quiz(ws, quiz, dealer, screen, naming(decks, tag, library))
        if quiz.marked:
            back_up_daily(progress, ws.settings.paths.backups, ws.settings.today)
