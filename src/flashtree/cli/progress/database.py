"""The subcommands that copy, replace or rewrite the progress database as a whole."""

from pathlib import Path
from typing import Annotated

import typer

from flashtree.app.notices import tell_notices
from flashtree.app.workspace import DamagedProgress, Workspace
from flashtree.cli.options import ForceOption, LibraryOption
from flashtree.errors import FlashtreeError, UsageError
from flashtree.store import backups, log
from flashtree.store.merge import merge as merge_logs
from flashtree.terminal.console import confirm, say
from flashtree.terminal.workspace import open_workspace
from flashtree.wording import counted

BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="A backup file.")]


def backup(file: BackupFile, force: ForceOption = False, library: LibraryOption = None) -> None:
    """Write all progress to one file."""
    with open_workspace(library) as ws:
        _refuse_live_database(ws, file)
        if file.exists() and not force:
            raise FlashtreeError(f"{file} exists. Add --force to overwrite it.")
        backups.back_up(ws.sync(ws.select(None)), file)
        say(f"Backed up progress to {file}.")


def restore(file: BackupFile, library: LibraryOption = None) -> None:
    """Replace all progress with a backup. What was there is kept aside."""
    with open_workspace(library) as ws:
        _refuse_live_database(ws, file)
        with backups.readable_copy(file) as copy:
            try:
                with ws.database_errors():
                    back_up_first(ws, "restore")
            except DamagedProgress:
                say(f"Kept the damaged database as {ws.set_damaged_progress_aside()}.")
            backups.restore(ws.progress, copy)
        say(f"Restored progress from {file}.")


def merge(file: BackupFile, library: LibraryOption = None) -> None:
    """Join another machine's backup into this progress. No review of either is lost."""
    with open_workspace(library) as ws:
        _refuse_live_database(ws, file)
        with backups.readable_copy(file) as copy:
            progress = ws.sync(ws.select(None))
            back_up_first(ws, "merge")
            merged = merge_logs(progress, copy, ws.settings.rules)
        undone = f" and {counted(merged.undone, 'undo')}" if merged.undone else ""
        added = counted(merged.added, "new log record")
        say(f"Merged {added}{undone}, for {counted(merged.cards, 'card')}.")
        if merged.orphans:
            say(f"In no deck here, so kept as orphans: {counted(merged.orphans, 'card')}.")
        tell_notices(ws)


def rewind(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do it without asking.")] = False,
    library: LibraryOption = None,
) -> None:
    """Take back what was logged while the clock was set to a later date."""
    with open_workspace(library) as ws:
        today = ws.settings.today
        days = log.entries_after(ws.progress.db, today)
        if not days:
            say(f"Nothing in the log is dated after {today}.")
            return
        records = counted(len(days), "log record")
        say(f"Dated {min(days.values())} to {max(days.values())}: {records}.")
        if not (yes or confirm(f"Is today really {today}, and should they be taken back?")):
            raise FlashtreeError("Nothing was changed. If the clock is behind, set it.")
        back_up_first(ws, "rewind")
        log.undo(ws.progress.db, days, ws.settings.rules)
        say(f"Took back {records}.")


def back_up_first(ws: Workspace, reason: str) -> None:
    say(f"Backed up progress to {ws.back_up(reason)}.", "dim")


def _refuse_live_database(ws: Workspace, file: Path) -> None:
    if file.resolve() == ws.settings.paths.progress.resolve():
        raise UsageError(f"{file} is the progress database itself. Name another file.")
