"""The subcommands that change the progress of chosen cards."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from flashtree.app.lookup import find_card
from flashtree.app.settings import now
from flashtree.app.workspace import Workspace
from flashtree.cli.listing import card_json
from flashtree.cli.options import JsonOption, LibraryOption, deck_and_card_names
from flashtree.cli.progress.database import back_up_first
from flashtree.errors import UsageError, suggestion
from flashtree.store import log
from flashtree.store.cards import StoredCard, list_cards, list_orphans
from flashtree.store.database import transaction
from flashtree.store.placements import move_onto
from flashtree.terminal.console import print_json, say
from flashtree.terminal.text import one_line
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


def orphans(json: JsonOption = False, library: LibraryOption = None) -> None:
    """List progress whose card is no longer in any deck."""
    with open_workspace(library) as ws:
        found = list_orphans(ws.sync(ws.select(None)))
        if json:
            print_json([{"number": card.id, **card_json(card, None)} for card in found])
            return
        for card in found:
            say(
                f"{card.id}  {card.key}  box {card.state.box}, {counted(card.reviews, 'review')}",
                "bold",
            )
            say(f"{' ' * len(str(card.id))}  {one_line(card.question)}")
        say(
            "\nTo give one to a card: flashtree progress relink ORPHAN CARD"
            if found
            else "There are no orphans."
        )


def relink(
    orphan: Annotated[str, typer.Argument(metavar="ORPHAN", help="An orphan's key or number.")],
    card: Annotated[str, typer.Argument(metavar="CARD", help="The card that it has become.")],
    library: LibraryOption = None,
) -> None:
    """Give an orphan's progress to a card, joined with any that the card has."""
    with open_workspace(library) as ws:
        targets = _faces(ws, card)
        lost = _find_orphan(ws, orphan)
        if len(targets) > 1:
            targets = [target for target in targets if target.variant == lost.variant] or targets
        if len(targets) > 1:
            raise UsageError(f"Name one of {', '.join(target.key for target in targets)}.")
        back_up_first(ws, "relink")
        with transaction(ws.progress.db):
            move_onto(ws.progress.db, lost.id, targets[0].id)
            log.replay(ws.progress.db, [lost.id], ws.settings.rules)
        say(f"{targets[0].key} now has the progress of {lost.key}.")


def _scheduled_cards(ws: Workspace, targets: Sequence[str]) -> list[StoredCard]:
    return list({card.id: card for target in targets for card in _target(ws, target)}.values())


def _target(ws: Workspace, target: str) -> Iterable[StoredCard]:
    """Where it could be a card's key or a deck in a subfolder, take the one that changes less."""
    library = ws.settings.library
    if "/" in target or not library.named(target):
        try:
            return _faces(ws, target)
        except UsageError:
            if not library.find(target):
                raise
    return list_cards(ws.sync(library.find(target)))


def _faces(ws: Workspace, argument: str) -> list[StoredCard]:
    """All of a card's siblings, or the one that a key such as `deck/id:c2` names."""
    file, card = find_card(ws, argument)
    siblings = [face for face in list_cards(ws.sync([file])) if face.name == card.id]
    if argument == card.id or argument.endswith(f"/{card.id}"):
        return siblings
    if named := [face for face in siblings if face.variant == argument.rpartition(":")[2]]:
        return named
    raise UsageError(
        f"There is no card '{argument}'. There is {', '.join(face.key for face in siblings)}."
    )


def _find_orphan(ws: Workspace, argument: str) -> StoredCard:
    known = list_orphans(ws.progress)
    found = [card for card in known if argument in (card.key, str(card.id))]
    found = found or [card for card in known if argument == card.name]
    if len(found) > 1:
        numbers = ", ".join(str(card.id) for card in found)
        raise UsageError(
            f"Several orphans are called '{argument}'. Give one of their numbers: {numbers}."
        )
    if not found:
        near = suggestion(argument, (card.key for card in known))
        raise UsageError(
            f"There is no orphan '{argument}'.{near} See `flashtree progress orphans`."
        )
    return found[0]


def _record(ws: Workspace, kind: log.Kind, cards: Sequence[StoredCard], done: str) -> None:
    moment, rules = now(), ws.settings.rules
    log.append(
        ws.progress.db, (log.new_entry(card.id, kind, moment, rules) for card in cards), rules
    )
    what = cards[0].key if len(cards) == 1 else counted(len(cards), "card")
    say(f"{done} {what}." if cards else f"There was nothing to {kind}.")
