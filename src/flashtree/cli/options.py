"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer


def _deck_names(incomplete: str) -> list[str]:
    from flashtree.app.settings import load_settings

    files = load_settings().library.files()
    return [file.name for file in files if file.name.startswith(incomplete)]


def card_names(incomplete: str) -> list[str]:
    """Ids, or keys once a deck has been typed."""
    from flashtree.terminal.workspace import open_workspace

    with open_workspace() as ws:
        cards = [(file.name, card.id) for file in ws.select(None) for card in ws.deck(file).cards]
    names = {"/".join(card) if "/" in incomplete else card[1] for card in cards}
    return sorted(name for name in names if name.startswith(incomplete))


def deck_and_card_names(incomplete: str) -> list[str]:
    return _deck_names(incomplete) + card_names(incomplete)


def naming(
    decks: list[str] | None, tags: list[str] | None, library: list[Path] | None
) -> list[str]:
    """The words that name the same cards to another command."""
    options = [*(("--tag", tag) for tag in tags or ()), *(("--decks", p) for p in library or ())]
    return [*(decks or ()), *(str(word) for option in options for word in option)]


DeckArguments = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="DECK",
        help="Deck names, or paths to files or folders. The whole library by default.",
        autocompletion=_deck_names,
    ),
]
DeckArgument = Annotated[
    str, typer.Argument(metavar="DECK", help="A deck's name or path.", autocompletion=_deck_names)
]
LibraryOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--decks", metavar="PATH", help="Use this file or folder as the library. Repeatable."
    ),
]
TagOption = Annotated[
    list[str] | None,
    typer.Option("--tag", metavar="TAG", help="Only cards with this tag. Repeat it to allow more."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
TrustOption = Annotated[
    bool, typer.Option("--trust", help="Allow full Python, this once, for what you named.")
]
ForceOption = Annotated[bool, typer.Option("--force", help="Overwrite what is there.")]
