"""What a command works with: the settings, the decks, consent and progress, each opened on use."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path

from flashtree.cli.settings import Paths, Settings, load_settings, now
from flashtree.decks.library import SUFFIXES, DeckFile, builtin_decks
from flashtree.decks.model import Card, Deck, Problem
from flashtree.errors import FlashtreeError, UsageError, suggestion
from flashtree.store import consent
from flashtree.store.database import is_damage
from flashtree.store.index import DeckIndex
from flashtree.store.progress import Progress
from flashtree.store.sync import sync
from flashtree.terminal import console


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

    def find_card(self, argument: str) -> tuple[DeckFile, Card]:
        """The card that a key names, or an id that only one deck uses."""
        wanted = (argument, argument.rpartition(":")[0])  # a key may end in :reverse or :c1
        for name in wanted:
            deck, _, card_id = name.rpartition("/")
            files = self.settings.library.find(deck) if deck else self.select(None)
            found = [(f, card) for f in files for card in self.deck(f).cards if card.id == card_id]
            if len(found) == 1:
                return found[0]
            if found:
                keys = ", ".join(f"{file.name}/{card_id}" for file, _ in found)
                raise UsageError(f"Several decks have a card '{argument}'. Name one: {keys}.")
        raise self._no_such_card(argument)

    def _no_such_card(self, argument: str) -> FlashtreeError:
        deck_name, _, card_id = argument.rpartition("/")
        files = self.settings.library.find(deck_name) if deck_name else self.select(None)
        for deck in map(self.deck, files):
            is_broken = any(card.id == card_id for card in deck.broken_cards)
            if is_broken or (deck_name and not deck.readable):
                errors = (p for p in deck.problems if p.severity == "error")
                return FlashtreeError("\n".join(f"{p.file}:{p.line}: {p.message}" for p in errors))
        names = (
            f"{file.name}/{card.id}" if deck_name else card.id
            for file in files or self.select(None)
            for card in self.deck(file).cards
        )
        return UsageError(f"There is no card '{argument}'.{suggestion(argument, names)}")

    def writable_deck(self, argument: str) -> Path:
        """The file to change for a DECK argument, which need not exist yet."""
        from flashtree.decks.writing import write_atomically

        found = self.settings.library.find(argument)
        path = Path(argument).expanduser()
        is_path = path.suffix.lower() in SUFFIXES
        if (len(found) == 1 and not path.is_dir()) or (
            len(found) == 1 and found[0].name == argument
        ):
            file = found[0]
            if not file.builtin or is_path or not self.settings.library.with_builtin:
                return file.path
            copy = self.settings.decks_folder / f"{file.name}.yaml"
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(copy, file.path.read_bytes())
            self.settings.library.rescan()
            console.warn(
                f"Copied the built-in deck to {copy}, which replaces it and keeps its progress."
            )
            return copy
        if is_path:
            return path.absolute()
        if path.is_absolute() or ".." in path.parts or not path.name or path.name.startswith("."):
            raise UsageError(
                f"'{argument}' is neither a deck's name nor a path that ends in .yaml."
            )
        return self.settings.decks_folder / f"{path}.yaml"

    def is_trusted(self, card: Card) -> bool:
        from flashtree.snippets.consent import code_digest

        if card.snippet is None:
            return False
        digest = code_digest(card)
        return digest in self._shipped_code or consent.has_consent(
            self.settings.paths.consents, digest
        )

    @cached_property
    def _shipped_code(self) -> set[str]:
        from flashtree.snippets.consent import code_digest

        decks = map(self.deck, builtin_decks())
        return {code_digest(card) for deck in decks for card in deck.cards if card.snippet}

    def ask_consent(self, file: DeckFile, card: Card) -> bool:
        from flashtree.snippets.consent import code_listing
        from flashtree.terminal.text import code_block

        if not console.is_interactive():
            return False
        console.warn(f"{file.name}/{card.id} needs full Python, which can reach your files:")
        console.err.print(code_block(code_listing(card)))
        allowed = console.confirm("Allow this code, now and from now on?")
        if allowed:
            self.grant_consent(file, [card])
        return allowed

    def grant_consent(self, file: DeckFile, cards: Iterable[Card]) -> None:
        consent.grant(self.settings.paths.consents, file.place, _digests(cards))

    def revoke_consent(self, file: DeckFile, cards: Iterable[Card]) -> None:
        consent.revoke(self.settings.paths.consents, file.place, _digests(cards))


def _digests(cards: Iterable[Card]) -> list[str]:
    from flashtree.snippets.consent import code_digest

    return [code_digest(card) for card in cards if card.snippet]
