"""Ask the user whether a card's code may run in full Python."""

from flashtree.app.consent import Consent, consent_request
from flashtree.app.workspace import Workspace
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card
from flashtree.study.events import ConsentRequest
from flashtree.terminal import console
from flashtree.terminal.text import code_block

WARNING = "Full Python can reach your files and the network, as any program you run can."


def ask_consent(ws: Workspace, file: DeckFile, card: Card, reason: str) -> bool:
    """Ask on the spot, if there is anyone to ask."""
    allowed = console.is_interactive() and confirm_consent(consent_request(file, card, reason))
    if allowed:
        Consent(ws.settings).grant(file, [card])
    return allowed


def confirm_consent(request: ConsentRequest) -> bool:
    console.warn(f"{request.card} needs full Python, because {request.reason}.", "bold")
    console.err.print(code_block(request.code))
    console.warn(WARNING)
    return console.confirm("Allow this code, now and from now on?")
