"""`flashtree export`: decks on paper, or in other tools' formats."""

from pathlib import Path
from typing import Annotated

import typer

from flashtree.app.workspace import refuse_blanket_trust
from flashtree.cli.options import DeckArguments, ForceOption, LibraryOption, TrustOption
from flashtree.errors import FlashtreeError, UsageError
from flashtree.terminal import console
from flashtree.terminal.progress_bar import progress_bar
from flashtree.terminal.workspace import open_workspace
from flashtree.wording import counted

_SUFFIXES = (".html", ".apkg", ".csv", ".tsv", ".json")
_MOST_VARIANTS = 200


def command(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help=", ".join(_SUFFIXES))
    ],
    decks: DeckArguments = None,
    seed: Annotated[
        int | None, typer.Option(help="Draw other numbers; the same each time.")
    ] = None,
    variants: Annotated[
        int,
        typer.Option(
            min=1, max=_MOST_VARIANTS, help="How many papers, or draws of each random card."
        ),
    ] = 1,
    force: ForceOption = False,
    trust: TrustOption = False,
    library: LibraryOption = None,
) -> None:
    """Write decks as a practice sheet, an Anki package, a spreadsheet or JSON.

    Live cards are filled in with their computed values.
    """
    from flashtree.app.exporting import Export

    if output.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"Cannot tell the format of {output}. End it in {', '.join(_SUFFIXES)}.")
    refuse_blanket_trust(trust, decks, library)
    if output.exists() and not force:
        raise FlashtreeError(f"{output} exists. Pass --force to overwrite it.")
    with open_workspace(library) as ws, progress_bar() as track:
        export = Export(ws, track, trust, seed, variants)
        export.write(ws.select(decks), output)
    for message in (*export.warnings, *export.left_out):
        console.warn(message)
    if not export.cards:
        raise FlashtreeError("There are no cards to export.")
    papers = f", as {variants} papers" if variants > 1 and output.suffix.lower() == ".html" else ""
    console.say(f"Exported {counted(export.cards, 'card')} to {output}{papers}.")
    if export.self_graded:
        console.warn(f"{export.self_graded} of them will be self-graded, with no reply checked.")
    if export.left_out:
        raise FlashtreeError("The cards named above were left out.")
