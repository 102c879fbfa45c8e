"""Ask the user whether a card's code may run in full Python."""

from flashtree.app.consent import Consent
from flashtree.app.workspace import Workspace
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.snippets.full_python import code_listing
from flashtree.terminal import console
from flashtree.terminal.text import code_block

WARNING = "Full Python can reach your files and the network, as any program you run can."


def ask_consent(ws: Workspace, file: DeckFile, card: Card, reason: str) -> bool:
    """Ask on the spot, if there is anyone to ask."""
    if not console.is_interactive():
        return False
    console.warn(f"{file.name}/{card.id} needs full Python, because {reason}.", "bold")
    console.err.print(code_block(code_listing(card)))
    console.warn(WARNING)
    allowed = console.confirm("Allow this code, now and from now on?")
    if allowed:
        Consent(ws.settings).grant(file, [card])
    return allowed
