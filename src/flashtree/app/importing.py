"""The steps of an import that reach the progress database."""

from hashlib import sha256

from flashtree.app.consent import Consent
from flashtree.app.workspace import Workspace
from flashtree.decks.reader import read_deck
from flashtree.exchange.importing import DeckChange
from flashtree.exchange.model import Track
from flashtree.store.history import follow_split_notes, import_history
from flashtree.store.tracking import Edit, follow_edits


def bring_in_progress(ws: Workspace, changes: list[DeckChange], track: Track) -> int:
    """Once the decks are written, log their histories, and count the reviews that are new."""
    with_history = {change.path.resolve(): change for change in changes if change.histories}
    ws.settings.library.rescan()
    has_progress = ws.settings.paths.progress.exists()
    if has_progress and with_history:
        ws.back_up("import")
    if has_progress and any(change.added and change.updated for change in changes):
        ws.sync(ws.select([str(change.path) for change in changes]))
        follow_split_notes(ws.progress.db, ws.settings.rules)
    if not with_history:
        return 0
    files = ws.select([str(path) for path in with_history])
    edits = [
        Edit(file, sha256(change.after).hexdigest(), deck)
        for file in files
        if (deck := (change := with_history[file.path]).new_deck())
    ]
    if len(edits) == len(files):  # so there is no need to read back what was just written
        follow_edits(ws.progress.db, edits)
    else:
        ws.sync(files)
    added = 0
    for file in files:
        histories = with_history[file.path].histories
        cards = track(histories, "Bringing in reviews", len(histories))
        added += import_history(ws.progress, file, cards, ws.settings.rules, ws.settings.today)
    return added


def withdraw_consent(ws: Workspace, changes: list[DeckChange]) -> None:
    """Code may run what it reads, so consent to it does not extend to files that arrive now."""
    for change in changes:
        if change.media and b"files" in change.after and ws.settings.paths.consents.exists():
            readers = [
                card
                for card in read_deck(change.after, str(change.path)).cards
                if card.snippet
                and any(change.path.parent / name in change.media for name in card.snippet.files)
            ]
            if readers:
                Consent(ws.settings).revoke(
                    ws.settings.library.file_at(str(change.path), ""), readers
                )


def catch_up(ws: Workspace, changes: list[DeckChange]) -> None:
    """Before the decks are written, follow the user's edits.

    New decks are noted alone, and edits are surer to be recognised apart from an update.
    """
    edited = [str(each.path) for each in changes if each.before not in (None, each.after)]
    if ws.settings.paths.progress.exists() and (edited or any(each.histories for each in changes)):
        ws.sync(ws.select(edited) if edited else [])
