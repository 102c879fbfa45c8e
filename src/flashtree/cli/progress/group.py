"""The subcommands of `flashtree progress`, in the order of its help."""

import typer

from flashtree.cli.progress.cards import reset, resume, suspend
from flashtree.cli.progress.database import backup, merge, restore, rewind
from flashtree.cli.progress.orphans import orphans, relink

command = typer.Typer(
    no_args_is_help=True, help="Suspend, reset, relink, back up and merge progress."
)
for subcommand in (suspend, resume, reset, orphans, relink, backup, restore, merge, rewind):
    command.command()(subcommand)
