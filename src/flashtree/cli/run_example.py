"""`flashtree run-example`."""

from typing import Annotated

import typer

from flashtree.cli.options import JsonOption, LibraryOption, TrustOption, card_names
from flashtree.errors import UsageError
from flashtree.terminal.start_example import start_example


def command(
    card: Annotated[
        str | None,
        typer.Argument(
            metavar="CARD",
            help="A card's key or id. Without it, list the examples.",
            autocompletion=card_names,
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=2**63 - 1, help="Repeat a random card's numbers."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME=VALUE",
            help="Change a top-level variable, or an estimator's parameter. Repeatable.",
        ),
    ] = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=A..B",
            help="Tabulate and plot the card's values. Also A..B..STEP, or a list: a,b,c.",
        ),
    ] = None,
    cross_check: Annotated[
        bool,
        typer.Option("--cross-check", help="Compare with scikit-learn."),
    ] = False,
    trust: TrustOption = False,
    json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Run a card's code, and show its output, working and claims."""
    if card is not None:
        what_ifs = settings or [], sweep or []
        raise typer.Exit(start_example(card, seed, *what_ifs, cross_check, trust, json, library))
    if seed is not None or settings or sweep or cross_check:
        raise UsageError("Name the CARD to run. `flashtree run-example` alone lists them.")
    from flashtree.terminal.run_example import list_examples
    from flashtree.terminal.workspace import open_workspace

    with open_workspace(library) as ws:
        list_examples(ws, json)
