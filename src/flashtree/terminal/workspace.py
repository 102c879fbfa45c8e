"""The workspace as a command opens it, with its remarks on standard error."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from flashtree.app.notices import NO_CARDS, has_any_card
from flashtree.app.workspace import Workspace, load_workspace
from flashtree.terminal.console import say, warn


def open_workspace(library: Sequence[Path] | None = None) -> AbstractContextManager[Workspace]:
    return load_workspace(library, warn)


def require_cards(ws: Workspace, tags: Sequence[str] = ()) -> bool:
    """Whether there is any card to work on. If not, say why."""
    if not (found := has_any_card(ws, tags)):
        say(NO_CARDS)
    return found
