"""The options of `flashtree study`."""

from typing import Annotated

import typer

from flashtree.cli.options import DeckArguments, LibraryOption, TagOption, TrustOption


def command(
    decks: DeckArguments = None,
    tag: TagOption = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Study at most N cards.")
    ] = None,
    new: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="Take N new cards now, whatever the daily allowance.",
        ),
    ] = None,
    cram: Annotated[
        bool, typer.Option("--cram", help="Practise any card, weakest first. Changes no schedule.")
    ] = False,
    trust: TrustOption = False,
    library: LibraryOption = None,
) -> None:
    """Review what is due today, and learn some new cards."""
    from flashtree.study.queue import Selection
    from flashtree.terminal.study.start import study

    study(decks or (), Selection(tag or (), limit, new, cram), trust, library)
