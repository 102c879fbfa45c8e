"""`flashtree export`: decks in other tools' formats."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flashtree.app.consent import open_runner
from flashtree.app.workspace import Workspace, refuse_blanket_trust
from flashtree.cli.options import DeckArguments, ForceOption, LibraryOption, TrustOption
from flashtree.decks.library import DeckFile
from flashtree.decks.writing.atomic import atomic_target
from flashtree.errors import FlashtreeError, UsageError
from flashtree.snippets.faults import CardFault
from flashtree.store.cards import list_cards
from flashtree.terminal import console
from flashtree.terminal.progress_bar import progress_bar
from flashtree.terminal.workspace import open_workspace
from flashtree.wording import counted

if TYPE_CHECKING:
    from flashtree.exchange.model import Track
    from flashtree.exchange.static_card import StillCard

_SUFFIXES = (".apkg", ".csv", ".tsv", ".json")


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help=", ".join(_SUFFIXES))
    ],
    decks: DeckArguments = None,
    force: ForceOption = False,
    trust: TrustOption = False,
    library: LibraryOption = None,
) -> None:
    """Write decks as an Anki package, a spreadsheet or JSON.

    Live cards are filled in with their computed values.
    """

    if output.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"Cannot tell the format of {output}. End it in {', '.join(_SUFFIXES)}.")
    refuse_blanket_trust(trust, decks, library)
    if output.exists() and not force:
        raise FlashtreeError(f"{output} exists. Pass --force to overwrite it.")
    faults: list[str] = []
    with open_workspace(library) as ws, progress_bar() as track:
        files = ws.select(decks)
        cards = list(_still_cards(ws, files, trust, faults, track))
        if cards:
            with atomic_target(output) as temporary:
                _write(ws, files, cards, temporary, output.suffix.lower(), track)
    for fault in faults:
        console.warn(fault)
    if not cards:
        raise FlashtreeError("There are no cards to export.")
    console.say(f"Exported {counted(len(cards), 'card')} to {output}.")
    if faults:
        raise FlashtreeError("The cards named above were left out.")


def _still_cards(
    ws: Workspace, files: list[DeckFile], trust: bool, faults: list[str], track: "Track"
) -> "Iterator[StillCard]":
    from flashtree.exchange.static_card import StillCard, still_fields

    with open_runner(ws.settings) as runner:
        for file in files:
            deck = ws.deck(file)
            faults += map(str, deck.errors)
            for card in track(deck.cards, "Reading cards", len(deck.cards)):
                try:
                    fields = still_fields(card, runner, trust)
                except CardFault as fault:
                    faults.append(f"{file.path}:{fault.line}: {fault.message}")
                else:
                    yield StillCard(file.name, card.id, fields, file.path.parent)


def _write(
    ws: Workspace,
    files: list[DeckFile],
    cards: "list[StillCard]",
    target: Path,
    suffix: str,
    track: "Track",
) -> None:
    from flashtree.exchange.exporting import write_json, write_table

    tracked = track(cards, "Writing cards", len(cards))
    if suffix == ".apkg":
        from flashtree.exchange.anki.writing import write_package

        write_package(tracked, target)
    elif suffix == ".json":
        write_json(tracked, target, list_cards(ws.sync(files)))
    else:
        write_table(tracked, target, "\t" if suffix == ".tsv" else ",")
