"""`flashtree trust`."""

from typing import Annotated

import typer

from flashtree.app.workspace import Workspace
from flashtree.cli.options import DeckArgument, LibraryOption
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.errors import FlashtreeError, UsageError
from flashtree.snippets.full_python import code_listing, needs_full_python
from flashtree.terminal.consent import WARNING
from flashtree.terminal.console import confirm, out, say, warn
from flashtree.terminal.text import code_block
from flashtree.terminal.workspace import open_workspace
from flashtree.wording import counted


def command(
    deck: DeckArgument,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Allow it without asking.")] = False,
    revoke: Annotated[bool, typer.Option("--revoke", help="Take the consent back.")] = False,
    library: LibraryOption = None,
) -> None:
    """Show a deck's code that needs full Python, and allow it to run."""
    if yes and revoke:
        raise UsageError("--yes gives consent and --revoke takes it back. Choose one.")
    with open_workspace(library) as ws:
        files = ws.select([deck])
        if revoke:
            _revoke(ws, files)
        else:
            _grant(ws, files, yes)


def _grant(ws: Workspace, files: list[DeckFile], yes: bool) -> None:
    # These very cards are shown and then recorded, so an edit in between gains nothing.
    needing = {file: _needing_consent(ws, file) for file in files}
    waiting = [(f, card) for f in files for card in needing[f] if not ws.consent.covers(card)]
    if not waiting:
        has_any = any(needing.values())
        say("This code is already trusted." if has_any else "No card here needs full Python.")
        return
    for file, card in waiting:
        say(f"{file.name}/{card.id}", "bold")
        say(f"Needs full Python, because {needs_full_python(card)}.", "dim")
        out.print(code_block(code_listing(card)))
        out.line()
    count = counted(len(waiting), "card")
    say(WARNING, "yellow")
    if not (yes or confirm(f"Allow the code of {count}?")):
        raise FlashtreeError("Nothing was allowed. To allow it without a question, pass --yes.")
    for file in files:
        ws.consent.grant(file, needing[file])
    say(f"Trusted the code of {count}. If it changes, you will be asked again.")


def _needing_consent(ws: Workspace, file: DeckFile) -> list[Card]:
    deck = ws.deck(file)
    if deck.errors and not deck.cards:
        raise FlashtreeError(str(deck.errors[0]))
    if deck.errors:
        warn(f"{file.name} has broken cards, which are left out. See `flashtree check`.")
    return [card for card in deck.cards if needs_full_python(card)]


def _revoke(ws: Workspace, files: list[DeckFile]) -> None:
    for file in files:
        cards = ws.deck(file).cards
        ws.consent.revoke(file, cards)
        say(f"Took back any consent given to {file.name}.")
        if any(needs_full_python(card) and ws.consent.covers(card) for card in cards):
            say("Code that is shipped in the built-in decks stays trusted.")
