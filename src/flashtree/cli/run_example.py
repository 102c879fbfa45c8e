"""`flashtree run-example`."""

from typing import Annotated

import typer

from flashtree.app.settings import load_settings
from flashtree.cli.options import JsonOption, LibraryOption, TrustOption, card_names
from flashtree.errors import UsageError
from flashtree.snippets.runner import Runner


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
            "--set", metavar="NAME=VALUE", help="Replace a top-level assignment. Repeatable."
        ),
    ] = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            metavar="NAME=A..B",
            help="Tabulate and plot the card's values. Also A..B..STEP, or a list: a,b,c.",
        ),
    ] = None,
    cross_check: Annotated[
        bool,
        typer.Option("--cross-check", help="Compare with scikit-learn, and if trusted, CPython."),
    ] = False,
    trust: TrustOption = False,
    json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Run a card's code, and show its output, working and claims."""
    if card is None and (seed is not None or settings or sweep or cross_check):
        raise UsageError("Name the CARD to run. `flashtree run-example` alone lists them.")
    with Runner(load_settings(library).python) as runner:
        if card is not None:
            runner.warm_up()  # the sandbox loads on one core while the imports below use another
        from flashtree.cli import examples
        from flashtree.terminal.workspace import open_workspace

        with open_workspace(library) as ws:
            if card is None:
                examples.list_examples(ws, json)
                return
            options = examples.Options(seed, settings or [], sweep, cross_check, trust, json)
            if not examples.run_card(ws, runner, card, options):
                raise typer.Exit(1)
