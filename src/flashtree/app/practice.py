"""Which cards `study --cram` was asked for."""

from collections.abc import Sequence

from flashtree.app.lookup import find_card
from flashtree.app.workspace import Workspace
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.errors import UsageError, suggestion
from flashtree.store.cards import list_cards, matching
from flashtree.study.queue import Selection


def choose_practice(
    ws: Workspace, arguments: Sequence[str], selection: Selection
) -> tuple[list[str], Selection]:
    """Sync the decks that the arguments name or lie in, and give them, with the cards chosen."""
    library = ws.settings.library
    decks = [argument for argument in arguments if library.find(argument)]
    named = {}  # each card's key, and which of its sides, if not all
    holders = []
    for argument in (argument for argument in arguments if argument not in decks):
        file, card = _card(ws, argument)
        holders.append(str(file.path))
        side = "" if argument.endswith(card.id) else argument.rpartition(":")[2]
        named[file.path, card.id, side] = argument

    progress = ws.sync(ws.select([*decks, *holders]))
    if not (named or selection.search):
        return decks, selection
    whole = {file.path for deck in decks for file in library.find(deck)}
    chosen, unmatched = [], dict(named)
    for stored in list_cards(progress):
        path = progress.files[stored.deck_id].path
        keys = named.keys() & {(path, stored.name, ""), (path, stored.name, stored.variant)}
        if keys or path in whole or not named:
            chosen.append(stored)
        for key in keys:
            unmatched.pop(key, None)
    if unmatched:
        raise UsageError(f"There is no card '{next(iter(unmatched.values()))}'.")
    found = matching(chosen, selection.search) if selection.search else chosen
    return [*decks, *holders], selection._replace(only={stored.id for stored in found})


def _card(ws: Workspace, argument: str) -> tuple[DeckFile, Card]:
    try:
        return find_card(ws, argument)
    except UsageError:
        decks = (file.name for file in ws.settings.library.files())
        if "/" not in argument and (near := suggestion(argument, decks)):
            raise UsageError(f"There is no deck or single card '{argument}'.{near}") from None
        raise
