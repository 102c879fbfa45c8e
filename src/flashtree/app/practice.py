"""Which cards `study --cram` was asked for."""

from collections.abc import Sequence

from flashtree.app.lookup import find_card, sides_named
from flashtree.app.workspace import Workspace
from flashtree.store.cards import list_cards, matching
from flashtree.study.queue import Selection


def choose_practice(
    ws: Workspace, arguments: Sequence[str], selection: Selection
) -> tuple[list[str], Selection]:
    """Sync the decks that the arguments name or lie in, and give them, with the cards chosen."""
    library = ws.settings.library
    decks = [argument for argument in arguments if library.find(argument)]
    named = {each: find_card(ws, each, or_deck=True) for each in arguments if each not in decks}
    holders = [*decks, *(str(file.path) for file, _ in named.values())]
    progress = ws.sync(ws.select(holders))
    if not (named or selection.search):
        return decks, selection
    chosen = list(list_cards(progress))
    if named:
        whole = {file.path for deck in decks for file in library.find(deck)}
        chosen = [card for card in chosen if progress.files[card.deck_id].path in whole]
        for argument, found in named.items():
            chosen += sides_named(progress, argument, *found)
    if selection.search:
        chosen = list(matching(chosen, selection.search))
    return holders, selection._replace(only={card.id for card in chosen})
