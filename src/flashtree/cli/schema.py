"""`flashtree schema`: completion and checking of decks inside an editor."""

from pathlib import Path
from typing import Annotated

import typer

from flashtree import decks
from flashtree.cli.options import LibraryOption
from flashtree.terminal import console

SCHEMA = Path(decks.__file__).with_name("deck.schema.json")


def command(
    as_json: Annotated[bool, typer.Option("--json", help="Print the JSON Schema itself.")] = False,
    library: LibraryOption = None,
) -> None:
    """Print the line that, at the top of a deck, gives completion in your editor."""
    if as_json:
        print(SCHEMA.read_text(encoding="utf-8"), end="")
    else:
        console.say(f"# yaml-language-server: $schema={SCHEMA}")
