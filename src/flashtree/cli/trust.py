"""`flashtree trust`."""

from typing import Annotated

import typer

from flashtree.app.checking import Checker
from flashtree.app.consent import Consent
from flashtree.app.workspace import Workspace
from flashtree.cli.options import DeckArgument, LibraryOption
from flashtree.decks.library import DeckFile
from flashtree.errors import FlashtreeError, UsageError
from flashtree.snippets.full_python import code_listing
from flashtree.terminal.consent import WARNING
from flashtree.terminal.console import confirm, out, say, warn
from flashtree.terminal.findings import check_with_bar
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
    for file in files:
        _report_errors(ws, file)
    # Only the sandbox can tell which cards it stops. These very cards are shown and then
    # recorded, so an edit in between gains nothing.
    waiting = check_with_bar(Checker(ws), files, may_ask=False).unchecked
    # Consent is kept by deck too, so that it can be revoked after the code has changed.
    consent = Consent(ws.settings)
    allowed = [(f, card) for f in files for card in ws.deck(f).cards if consent.has_consent(card)]
    if not waiting:
        say("This code is already trusted." if allowed else "No card here needs full Python.")
        return
    for file, card, reason in waiting:
        say(f"{file.name}/{card.id}", "bold")
        say(f"Needs full Python, because {reason}.", "dim")
        out.print(code_block(code_listing(card)))
        out.line()
    count = counted(len(waiting), "card")
    say(WARNING, "yellow")
    if not (yes or confirm(f"Allow the code of {count}?")):
        raise FlashtreeError("Nothing was allowed. To allow it without a question, pass --yes.")
    for file, card in allowed + [(each.file, each.card) for each in waiting]:
        consent.grant(file, [card])
    say(f"Trusted the code of {count}. If it changes, you will be asked again.")


def _report_errors(ws: Workspace, file: DeckFile) -> None:
    deck = ws.deck(file)
    if deck.errors and not deck.cards:
        raise FlashtreeError(str(deck.errors[0]))
    if deck.errors:
        warn(f"{file.name} has broken cards, which are left out. See `flashtree check`.")


def _revoke(ws: Workspace, files: list[DeckFile]) -> None:
    consent = Consent(ws.settings)
    for file in files:
        cards = ws.deck(file).cards
        consent.revoke(file, cards)
        say(f"Took back any consent given to {file.name}.")
        if any(card.snippet and consent.is_shipped(card) for card in cards):
            say("Code that is shipped in the built-in decks stays trusted.")
