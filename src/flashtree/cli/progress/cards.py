"""The subcommands that change the progress of chosen cards."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from flashtree.app.lookup import find_sides
from flashtree.app.settings import now
from flashtree.app.workspace import Workspace
from flashtree.cli.options import LibraryOption, deck_and_card_names
from flashtree.cli.progress.database import back_up_first
from flashtree.errors import UsageError
from flashtree.store import log
from flashtree.store.cards import StoredCard, list_cards
from flashtree.terminal.console import say
from flashtree.terminal.workspace import open_workspace
from flashtree.wording import counted

Targets = Annotated[
    list[str],
    typer.Argument(
        metavar="CARD|DECK", help="Cards, or whole decks.", autocompletion=deck_and_card_names
    ),
]


def suspend(targets: Targets, library: LibraryOption = None) -> None:
    """Keep cards out of study until they are resumed."""
    with open_workspace(library) as ws:
        cards = [card for card in _scheduled_cards(ws, targets) if not card.suspended]
        _record(ws, "suspend", cards, "Suspended")


def resume(targets: Targets, library: LibraryOption = None) -> None:
    """Bring suspended cards back, in the box where they were."""
    with open_workspace(library) as ws:
        cards = [card for card in _scheduled_cards(ws, targets) if card.suspended]
        _record(ws, "resume", cards, "Resumed")


def reset(targets: Targets, library: LibraryOption = None) -> None:
    """Make cards new again. Progress is backed up first."""
    with open_workspace(library) as ws:
        cards = [card for card in _scheduled_cards(ws, targets) if card.state.box]
        if cards:
            back_up_first(ws, "reset")
        _record(ws, "reset", cards, "Reset")


def _scheduled_cards(ws: Workspace, targets: Sequence[str]) -> list[StoredCard]:
    return list({card.id: card for target in targets for card in _target(ws, target)}.values())


def _target(ws: Workspace, target: str) -> Iterable[StoredCard]:
    """Where it could be a card's key or a deck in a subfolder, take the one that changes less."""
    library = ws.settings.library
    if "/" in target or not library.named(target):
        try:
            return find_sides(ws, target, or_deck=True)
        except UsageError:
            if not library.find(target):
                raise
    return list_cards(ws.sync(library.find(target)))


def _record(ws: Workspace, kind: log.Kind, cards: Sequence[StoredCard], done: str) -> None:
    moment, rules = now(), ws.settings.rules
    log.append(
        ws.progress.db, (log.new_entry(card.id, kind, moment, rules) for card in cards), rules
    )
    what = cards[0].key if len(cards) == 1 else counted(len(cards), "card")
    say(f"{done} {what}." if cards else f"There was nothing to {kind}.")
