"""`flashtree progress`: commands that change single cards' progress, or move all of it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from flashtree.cli.listing import card_json
from flashtree.cli.lookup import find_card
from flashtree.cli.options import ForceOption, JsonOption, LibraryOption, deck_and_card_names
from flashtree.cli.settings import now
from flashtree.cli.workspace import DamagedProgress, Workspace, open_workspace
from flashtree.errors import FlashtreeError, UsageError, suggestion
from flashtree.store import backups, log
from flashtree.store.cards import StoredCard, list_cards, list_orphans
from flashtree.store.database import transaction
from flashtree.store.merge import merge as merge_logs
from flashtree.store.placements import move_onto
from flashtree.terminal.console import confirm, print_json, say
from flashtree.terminal.text import one_line
from flashtree.wording import counted

command = typer.Typer(
    no_args_is_help=True, help="Suspend, reset, relink, back up and merge progress."
)

Targets = Annotated[
    list[str],
    typer.Argument(
        metavar="CARD|DECK", help="Cards, or whole decks.", autocompletion=deck_and_card_names
    ),
]
BackupFile = Annotated[Path, typer.Argument(metavar="FILE", help="A backup file.")]


@command.command()
def suspend(targets: Targets, library: LibraryOption = None) -> None:
    """Keep cards out of study until they are resumed."""
    with open_workspace(library) as ws:
        cards = [card for card in _scheduled_cards(ws, targets) if not card.suspended]
        _record(ws, "suspend", cards, "Suspended")


@command.command()
def resume(targets: Targets, library: LibraryOption = None) -> None:
    """Bring suspended cards back, in the box where they were."""
    with open_workspace(library) as ws:
        _record(
            ws,
            "resume",
            [card for card in _scheduled_cards(ws, targets) if card.suspended],
            "Resumed",
        )


@command.command()
def reset(targets: Targets, library: LibraryOption = None) -> None:
    """Make cards new again. Progress is backed up first."""
    with open_workspace(library) as ws:
        cards = [card for card in _scheduled_cards(ws, targets) if card.state.box]
        if cards:
            _back_up_first(ws, "reset")
        _record(ws, "reset", cards, "Reset")


@command.command()
def orphans(json: JsonOption = False, library: LibraryOption = None) -> None:
    """List progress whose card is no longer in any deck."""
    with open_workspace(library) as ws:
        found = list_orphans(ws.sync(ws.select(None)))
        if json:
            print_json([{"number": card.id, **card_json(card, None)} for card in found])
            return
        for card in found:
            say(
                f"{card.id}  {card.key}  box {card.state.box}, {counted(card.reviews, 'review')}",
                "bold",
            )
            say(f"{' ' * len(str(card.id))}  {one_line(card.question)}")
        say(
            "\nTo give one to a card: flashtree progress relink ORPHAN CARD"
            if found
            else "There are no orphans."
        )


@command.command()
def relink(
    orphan: Annotated[str, typer.Argument(metavar="ORPHAN", help="An orphan's key or number.")],
    card: Annotated[str, typer.Argument(metavar="CARD", help="The card that it has become.")],
    library: LibraryOption = None,
) -> None:
    """Give an orphan's progress to a card, joined with any that the card has."""
    with open_workspace(library) as ws:
        targets = _faces(ws, card)
        lost = _find_orphan(ws, orphan)
        if len(targets) > 1:
            targets = [target for target in targets if target.variant == lost.variant] or targets
        if len(targets) > 1:
            raise UsageError(f"Name one of {', '.join(target.key for target in targets)}.")
        _back_up_first(ws, "relink")
        with transaction(ws.progress.db):
            move_onto(ws.progress.db, lost.id, targets[0].id)
            log.replay(ws.progress.db, [lost.id], ws.settings.rules)
        say(f"{targets[0].key} now has the progress of {lost.key}.")


@command.command()
def backup(file: BackupFile, force: ForceOption = False, library: LibraryOption = None) -> None:
    """Write all progress to one file."""
    with open_workspace(library) as ws:
        _refuse_live_database(ws, file)
        if file.exists() and not force:
            raise FlashtreeError(f"{file} exists. Add --force to overwrite it.")
        backups.back_up(ws.sync(ws.select(None)), file)
        say(f"Backed up progress to {file}.")


@command.command()
def restore(file: BackupFile, library: LibraryOption = None) -> None:
    """Replace all progress with a backup. What was there is kept aside."""
    with open_workspace(library) as ws:
        _refuse_live_database(ws, file)
        with backups.readable_copy(file) as copy:
            try:
                with ws.database_errors():
                    _back_up_first(ws, "restore")
            except DamagedProgress:
                say(f"Kept the damaged database as {ws.set_damaged_progress_aside()}.")
            backups.restore(ws.progress, copy)
        say(f"Restored progress from {file}.")


@command.command()
def merge(file: BackupFile, library: LibraryOption = None) -> None:
    """Join another machine's backup into this progress. No review of either is lost."""
    with open_workspace(library) as ws:
        _refuse_live_database(ws, file)
        with backups.readable_copy(file) as copy:
            progress = ws.sync(ws.select(None))
            _back_up_first(ws, "merge")
            merged = merge_logs(progress, copy, ws.settings.rules)
        undone = f" and {counted(merged.undone, 'undo')}" if merged.undone else ""
        added = counted(merged.added, "new log record")
        say(f"Merged {added}{undone}, for {counted(merged.cards, 'card')}.")
        if merged.orphans:
            say(f"In no deck here, so kept as orphans: {counted(merged.orphans, 'card')}.")


@command.command()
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
        _back_up_first(ws, "rewind")
        log.undo(ws.progress.db, days, ws.settings.rules)
        say(f"Took back {records}.")


def _scheduled_cards(ws: Workspace, targets: Sequence[str]) -> list[StoredCard]:
    return list({card.id: card for target in targets for card in _target(ws, target)}.values())


def _target(ws: Workspace, target: str) -> Iterable[StoredCard]:
    """Where it could be a card's key or a deck in a subfolder, take the one that changes less."""
    library = ws.settings.library
    if "/" in target or not library.named(target):
        try:
            return _faces(ws, target)
        except UsageError:
            if not library.find(target):
                raise
    return list_cards(ws.sync(library.find(target)))


def _faces(ws: Workspace, argument: str) -> list[StoredCard]:
    """All of a card's siblings, or the one that a key such as `deck/id:c2` names."""
    file, card = find_card(ws, argument)
    siblings = [face for face in list_cards(ws.sync([file])) if face.name == card.id]
    if argument == card.id or argument.endswith(f"/{card.id}"):
        return siblings
    if named := [face for face in siblings if face.variant == argument.rpartition(":")[2]]:
        return named
    raise UsageError(
        f"There is no card '{argument}'. There is {', '.join(face.key for face in siblings)}."
    )


def _find_orphan(ws: Workspace, argument: str) -> StoredCard:
    known = list_orphans(ws.progress)
    found = [card for card in known if argument in (card.key, str(card.id))]
    found = found or [card for card in known if argument == card.name]
    if len(found) > 1:
        numbers = ", ".join(str(card.id) for card in found)
        raise UsageError(
            f"Several orphans are called '{argument}'. Give one of their numbers: {numbers}."
        )
    if not found:
        near = suggestion(argument, (card.key for card in known))
        raise UsageError(
            f"There is no orphan '{argument}'.{near} See `flashtree progress orphans`."
        )
    return found[0]


def _record(ws: Workspace, kind: log.Kind, cards: Sequence[StoredCard], done: str) -> None:
    moment, rules = now(), ws.settings.rules
    log.append(
        ws.progress.db, (log.new_entry(card.id, kind, moment, rules) for card in cards), rules
    )
    what = cards[0].key if len(cards) == 1 else counted(len(cards), "card")
    say(f"{done} {what}." if cards else f"There was nothing to {kind}.")


def _back_up_first(ws: Workspace, reason: str) -> None:
    say(f"Backed up progress to {ws.back_up(reason)}.", "dim")


def _refuse_live_database(ws: Workspace, file: Path) -> None:
    if file.resolve() == ws.settings.paths.progress.resolve():
        raise UsageError(f"{file} is the progress database itself. Name another file.")
