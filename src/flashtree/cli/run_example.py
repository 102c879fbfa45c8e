"""`flashtree run-example`."""

from typing import Annotated

import typer

from flashtree.app.consent import open_runner
from flashtree.app.settings import load_settings
from flashtree.cli.options import JsonOption, LibraryOption, TrustOption, card_names
from flashtree.errors import UsageError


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
    if card is None and (seed is not None or settings or sweep or cross_check):
        raise UsageError("Name the CARD to run. `flashtree run-example` alone lists them.")
    with open_runner(load_settings(library)) as runner:
        if card is not None:  # the sandbox loads on one core while the imports below use another
            runner.warm_up("numpy")
        from flashtree.app.examples import Options
        from flashtree.terminal.run_example import list_examples, run_card
        from flashtree.terminal.workspace import open_workspace

        with open_workspace(library) as ws:
            if card is None:
                list_examples(ws, json)
                return
            options = Options(seed, settings or [], sweep or [], cross_check, trust)
            if not run_card(ws, runner, card, options, json):
                raise typer.Exit(1)
