"""`flashtree edit`: open a card or a deck in the user's editor, then check the deck."""

from pathlib import Path
from typing import Annotated

import typer

from flashtree.app.checking import Checker
from flashtree.app.editor import edit_deck
from flashtree.app.lookup import UnreadableCard, find_card, own_copy
from flashtree.app.notices import orphan_notices
from flashtree.app.workspace import Workspace
from flashtree.cli.options import LibraryOption
from flashtree.decks.library import DeckFile
from flashtree.errors import UsageError
from flashtree.store.cards import count_suggestions
from flashtree.terminal.console import confirm, is_interactive
from flashtree.terminal.findings import check_with_bar, print_findings
from flashtree.terminal.workspace import open_workspace


def command(
    target: Annotated[
        str,
        typer.Argument(metavar="CARD|DECK", help="A card's key or id, or a deck's name or path."),
    ],
    library: LibraryOption = None,
) -> None:
    """Open $VISUAL or $EDITOR at a card or deck, then check the deck."""
    with open_workspace(library) as ws:
        file, line = _locate(ws, target)
        path = file.path if Path(target).is_file() else own_copy(ws, file)
        checker, checks = Checker(ws), []

        def line_to_fix(path: Path) -> int | None:
            checks.append(findings := check_with_bar(checker, ws.select([str(path)])))
            print_findings(findings)
            is_wanted = findings.errors and is_interactive() and confirm("Edit it again?")
            return findings.errors[0].line if is_wanted else None

        edit_deck(ws, path, line, line_to_fix)
        if ws.settings.paths.progress.exists():
            _follow_the_edit(ws)
    raise typer.Exit(0 if checks[-1].ok else 1)


def _follow_the_edit(ws: Workspace) -> None:
    ws.settings.library.rescan()
    if count_suggestions(ws.sync(ws.select(None))):
        from flashtree.terminal.suggestions import ask_about_suggestions

        ask_about_suggestions(ws)
    for notice in orphan_notices(ws):
        ws.tell(notice)


def _locate(ws: Workspace, target: str) -> tuple[DeckFile, int]:
    """A deck opens at its first error, if it has one."""
    files = ws.settings.library.find(target)
    if len(files) > 1:
        raise UsageError(f"'{target}' holds several decks. Name one, such as {files[0].name}.")
    if files:
        return files[0], next((error.line for error in ws.deck(files[0]).errors), 1)
    try:
        file, card = find_card(ws, target, or_deck=True)
    except UnreadableCard as broken:  # the one most in need of editing
        return broken.file, broken.line
    return file, card.line
