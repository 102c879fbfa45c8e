"""What a command works with: the settings, the decks, consent and progress, each opened on use."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from flashtree.cli.settings import Paths, Settings, load_settings, now
from flashtree.decks.library import DeckFile, builtin_decks
from flashtree.decks.model import Deck, Problem
from flashtree.errors import FlashtreeError
from flashtree.store.database import is_damage
from flashtree.store.index import DeckIndex
from flashtree.store.progress import Progress
from flashtree.store.sync import sync

if TYPE_CHECKING:
    from flashtree.cli.consent import Consent


class DamagedProgress(FlashtreeError):
    def __init__(self, reason: str, paths: Paths) -> None:
        from shlex import quote

        from flashtree.store.backups import newest_backup

        backup = newest_backup(paths.backups)
        mend = (
            f"Restore the newest backup with:\n  flashtree progress restore {quote(str(backup))}"
            if backup
            else "Use `flashtree progress restore FILE`, or move the file away to start afresh."
        )
        super().__init__(f"{paths.progress} is damaged ({reason}), and was left as it is. {mend}")


@contextmanager
def open_workspace(library: Sequence[Path] | None = None) -> Iterator["Workspace"]:
    with ExitStack() as resources:
        workspace = Workspace(load_settings(library), resources)
        with workspace.database_errors():
            yield workspace


class Workspace:
    def __init__(self, settings: Settings, resources: ExitStack) -> None:
        self.settings = settings
        self._resources = resources
        self.errors: list[Problem] = []  # in the decks of the last `sync`
        self.new_orphans = 0

    @cached_property
    def index(self) -> DeckIndex:
        return self._resources.enter_context(closing(DeckIndex(self.settings.paths.deck_index)))

    @cached_property
    def progress(self) -> Progress:
        paths = self.settings.paths
        # SQLite would take an emptied file for a new database, and carry on as if all were well.
        if paths.progress.exists() and not paths.progress.stat().st_size and paths.backups.exists():
            raise DamagedProgress("the file is empty", paths)
        return self._resources.enter_context(closing(Progress(paths.progress)))

    @cached_property
    def consent(self) -> "Consent":
        from flashtree.cli.consent import Consent

        shipped = (card for file in builtin_decks() for card in self.deck(file).cards)
        return Consent(self.settings.paths.consents, shipped)

    def close_progress(self) -> None:
        if progress := vars(self).pop("progress", None):
            progress.close()

    @contextmanager
    def database_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            paths = self.settings.paths
            if is_damage(error):
                raise DamagedProgress(str(error), paths) from error
            raise FlashtreeError(
                f"Cannot use {paths.progress}: {error}. What was saved before is safe. Check that "
                "the disk has room, that the folder can be written to, and that no other program "
                "holds the file."
            ) from error

    def select(self, arguments: Sequence[str] | None) -> list[DeckFile]:
        return self.settings.library.select(arguments)

    def deck(self, file: DeckFile) -> Deck:
        return self.index.deck(file.path)[1]

    def sync(self, files: Sequence[DeckFile]) -> Progress:
        """Progress, in step with the library and with `files`, and limited to the latter."""
        library = self.settings.library
        synced = sync(self.progress, self.index, [*files, *library.files()], library.replaced())
        self.progress.focus(files)
        problems = (problem for file in files for problem in synced.problems[file.place])
        self.errors = [problem for problem in problems if problem.severity == "error"]
        self.new_orphans = synced.new_orphans
        return self.progress

    def back_up(self, reason: str) -> Path:
        from flashtree.store.backups import back_up_before

        return back_up_before(self.progress, self.settings.paths.backups, reason, now())
