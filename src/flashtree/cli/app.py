"""The command line's commands. Only the one that was asked for is imported."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from flashtree import __version__
from flashtree.cli.help import PlainCommand, PlainGroup
from flashtree.cli.options import LibraryOption

COMMAND_MODULES = {
    "study": "study",
    "plan": "plan",
    "quiz": "quiz",
    "lessons": "lessons",
    "run-example": "run_example",
    "fit": "fit",
    "check": "check",
    "list": "listing",
    "add": "add",
    "edit": "edit",
    "stats": "stats",
    "import": "importing",
    "export": "exporting",
    "progress": "progress.group",
    "trust": "trust",
    "config": "config",
    "schema": "schema",
}


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    app = typer.Typer(
        name="flashtree",
        cls=PlainGroup,
        rich_markup_mode=None,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    while arguments and arguments[0] == "--decks":
        arguments = arguments[2:]
    asked = [name for name in arguments[:1] if name in COMMAND_MODULES]
    for name in asked or COMMAND_MODULES:
        command = import_module(f"flashtree.cli.{COMMAND_MODULES[name]}").command
        if isinstance(command, typer.Typer):
            for subcommand in command.registered_commands:
                subcommand.cls = PlainCommand
            app.add_typer(command, name=name, cls=PlainGroup)
        else:
            app.command(name, cls=PlainCommand)(command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"flashtree {__version__}")
        raise typer.Exit


def _root(
    library: LibraryOption = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Spaced-repetition flashcards, with answers checked against computed values.

    Start with `flashtree study`.
    """
    if library:  # given before the command, which reads it from here
        os.environ["FLASHTREE_DECKS"] = os.pathsep.join(map(str, library))
