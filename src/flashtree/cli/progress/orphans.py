"""The subcommands for progress whose card has vanished."""

from typing import Annotated

import typer

from flashtree.app.lookup import find_sides
from flashtree.app.workspace import Workspace
from flashtree.cli.listing import card_json
from flashtree.cli.options import JsonOption, LibraryOption
from flashtree.cli.progress.database import back_up_first
from flashtree.errors import UsageError, suggestion
from flashtree.store.cards import StoredCard, list_orphans, list_suggestions
from flashtree.store.orphans import relink as relink_cards
from flashtree.terminal.console import print_json, say
from flashtree.terminal.text import one_line
from flashtree.terminal.workspace import open_workspace
from flashtree.wording import counted


def orphans(json: JsonOption = False, library: LibraryOption = None) -> None:
    """List progress whose card is no longer in any deck, and what it may have become."""
    with open_workspace(library) as ws:
        found = list_orphans(ws.sync(ws.select(None)))
        suggested = {orphan.id: card for orphan, card in list_suggestions(ws.progress)}
    if json:
        keys = {orphan: card.key for orphan, card in suggested.items()}
        print_json(
            [{"number": c.id, **card_json(c, None), "suggested": keys.get(c.id)} for c in found]
        )
        return
    for orphan in found:
        reviews, indent = counted(orphan.reviews, "review"), " " * (len(str(orphan.id)) + 2)
        say(f"{orphan.id}  {orphan.key}  box {orphan.state.box}, {reviews}", "bold")
        say(indent + one_line(orphan.outline))
        if card := suggested.get(orphan.id):
            say(f"{indent}Suggested: {card.key}\n{indent}{one_line(card.outline)}", "cyan")
    if not found:
        say("There are no orphans.")
        return
    say("\nTo give one to a card: flashtree progress relink ORPHAN CARD")
    if suggested:
        say("To accept every suggestion: flashtree progress relink --suggested")


def relink(
    orphan: Annotated[
        str | None, typer.Argument(metavar="[ORPHAN]", help="An orphan's key or number.")
    ] = None,
    card: Annotated[
        str | None, typer.Argument(metavar="[CARD]", help="The card that it has become.")
    ] = None,
    suggested: Annotated[
        bool, typer.Option("--suggested", help="Accept every suggestion that `orphans` lists.")
    ] = False,
    library: LibraryOption = None,
) -> None:
    """Give an orphan's progress to a card, joined with any that the card has."""
    if orphan if suggested else not card:
        raise UsageError("Name an orphan and a card, or give only --suggested.")
    with open_workspace(library) as ws:
        if orphan and card:
            pairs = [_named_pair(ws, orphan, card)]
        elif not (pairs := list_suggestions(ws.sync(ws.select(None)))):
            say("There are no suggestions.")
            return
        back_up_first(ws, "relink")
        relink_cards(ws.progress.db, ((old.id, new.id) for old, new in pairs), ws.settings.rules)
    say("\n".join(f"{new.key} now has the progress of {old.key}." for old, new in pairs))


def _named_pair(ws: Workspace, orphan: str, card: str) -> tuple[StoredCard, StoredCard]:
    targets = find_sides(ws, card)
    lost = _find_orphan(ws, orphan)
    targets = [target for target in targets if target.variant == lost.variant] or targets
    if len(targets) > 1:
        raise UsageError(f"Name one of {', '.join(target.key for target in targets)}.")
    return lost, targets[0]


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
