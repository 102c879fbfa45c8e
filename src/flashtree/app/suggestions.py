"""Studied cards that may have been edited, and the user's word on whether progress follows."""

from collections.abc import Sequence

from flashtree.app.workspace import Workspace
from flashtree.store.cards import code_of, list_suggestions
from flashtree.study.events import Suggestion


def suggestions(ws: Workspace) -> list[Suggestion]:
    return [
        Suggestion(old, new, (code_of(ws.progress, old.id), code_of(ws.progress, new.id)))
        for old, new in list_suggestions(ws.progress)
    ]


def settle(ws: Workspace, accepted: Sequence[Suggestion], declined: Sequence[Suggestion]) -> None:
    """Those in neither stay suggested."""
    from flashtree.store import orphans

    if accepted:
        ws.back_up("relink")
        pairs = [(each.old.id, each.new.id) for each in accepted]
        orphans.relink(ws.progress.db, pairs, ws.settings.rules)
    orphans.decline(ws.progress.db, (each.old.id for each in declined))
