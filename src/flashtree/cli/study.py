"""The options of `flashtree study`."""

from typing import Annotated

import typer

from flashtree.cli.options import LibraryOption, TagOption, TrustOption, deck_and_card_names


def command(
    decks: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="DECK",
            help="Deck names, or paths to files or folders. The whole library by default. "
            "With --cram, also card keys.",
            autocompletion=deck_and_card_names,
        ),
    ] = None,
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
    weak: Annotated[
        bool, typer.Option("--weak", help="Cram only the cards that you have missed lately.")
    ] = False,
    search: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Cram only the cards that hold all these words."),
    ] = None,
    trust: TrustOption = False,
    library: LibraryOption = None,
) -> None:
    """Review what is due today, and learn some new cards."""
    from flashtree.study.queue import Selection
    from flashtree.terminal.study.start import study

    cram = cram or weak or search is not None
    study(decks or (), Selection(tag or (), limit, new, cram, weak, search or ""), trust, library)
