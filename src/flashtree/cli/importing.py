"""`flashtree import`: other tools' cards as decks."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from flashtree.cli.options import LibraryOption
from flashtree.cli.workspace import Workspace, open_workspace
from flashtree.decks.library import SUFFIXES
from flashtree.errors import FlashtreeError, UsageError
from flashtree.terminal import console
from flashtree.terminal.text import one_line
from flashtree.terminal.wording import counted

if TYPE_CHECKING:
    from flashtree.exchange.importing import DeckChange
    from flashtree.exchange.model import Item, Source, Track

_PREVIEWED_CARDS = 3


def _for_tables(*names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel="Delimited text")


def _column(name: str, holding: str) -> Any:
    return _for_tables(name, metavar="COLUMN", help=f"The column of {holding}: a name or number.")


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help=".apkg, .colpkg, .csv, .tsv, .txt, .md, .yaml or .json"
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Put all cards in this one deck file."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Preview, and write nothing.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the decks, your own edits and cards included.")
    ] = False,
    encoding: Annotated[
        str | None,
        typer.Option(
            "--encoding", metavar="NAME", help="For text that is not Unicode: cp1252, say."
        ),
    ] = None,
    question: Annotated[str | None, _column("--question", "questions")] = None,
    answer: Annotated[str | None, _column("--answer", "answers")] = None,
    hint: Annotated[str | None, _column("--hint", "hints")] = None,
    notes: Annotated[str | None, _column("--notes", "notes")] = None,
    tags: Annotated[str | None, _column("--tags", "tags")] = None,
    card_id: Annotated[str | None, _column("--id", "lasting ids")] = None,
    separator: Annotated[
        str | None,
        _for_tables("--separator", metavar="TEXT", help="Between cells: tab, comma, or any text."),
    ] = None,
    row_separator: Annotated[
        str | None,
        _for_tables("--row-separator", metavar="TEXT", help="Between rows, if not a line end."),
    ] = None,
    header: Annotated[
        bool | None, _for_tables("--header/--no-header", help="Whether a row names the columns.")
    ] = None,
    html: Annotated[
        bool | None, _for_tables("--html/--no-html", help="Whether the cells hold HTML.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Bring in cards from Anki, a spreadsheet, Quizlet, Markdown or a YAML map.

    Importing a file again updates its cards, and keeps their progress and your own edits.
    """
    from flashtree.exchange.delimited import TableOptions
    from flashtree.exchange.formats import read_source
    from flashtree.exchange.importing import plan_import, write_changes
    from flashtree.exchange.placing import Destination

    roles = ("question", "answer", "hint", "notes", "tags", "id")
    picked = zip(roles, (question, answer, hint, notes, tags, card_id), strict=True)
    columns = {role: column for role, column in picked if column}
    options = TableOptions(columns, separator, row_separator, header, html)
    if output and output.suffix.lower() not in SUFFIXES:
        raise UsageError(f"A deck file ends in .yaml, and {output} does not.")
    with open_workspace(library) as ws, TemporaryDirectory(prefix="flashtree-") as scratch:
        settings, answers = ws.settings, 0
        destination = Destination(settings.library, settings.decks_folder, file, output)
        with progress_bar() as track:
            source = read_source(file, Path(scratch), options, encoding, track)
            changes = plan_import(source, destination, force, track) if source.drafts else []
            if not dry_run:
                write_changes(changes, track)
                answers = _import_histories(ws, changes, track)
        if not changes:
            _print_left_out(source)
            raise FlashtreeError(f"There are no cards to import in {file}.")
        _print_summary(source, changes, answers, dry_run)


def _import_histories(ws: Workspace, changes: "list[DeckChange]", track: "Track") -> int:
    from flashtree.store.history import import_history

    histories = {change.path.resolve(): change.histories for change in changes if change.histories}
    if not histories:
        return 0
    ws.settings.library.rescan()
    if ws.settings.paths.progress.exists():
        ws.back_up("import")
    files = ws.select([str(path) for path in histories])
    progress = ws.sync(files)
    added = 0
    for file in files:
        cards = track(histories[file.path], "Bringing in reviews", len(histories[file.path]))
        added += import_history(progress, file, cards, ws.settings.rules)
    return added


@contextmanager
def progress_bar() -> "Iterator[Track]":
    """One bar at a time, on a terminal only, which leaves nothing behind."""
    from flashtree.exchange.model import quietly

    if not console.err.is_terminal:
        yield quietly
        return
    from rich.progress import Progress

    with Progress(console=console.err, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Opening", total=None)

        def track(items: "Iterable[Item]", label: str, total: int) -> "Iterable[Item]":
            bar.reset(task, description=label)
            return bar.track(items, total, task_id=task)

        yield track


def _print_summary(
    source: "Source", changes: "list[DeckChange]", answers: int, dry_run: bool
) -> None:
    from flashtree.decks.writing import card_yaml

    cards = counted(sum(change.cards for change in changes), "card")
    console.say(f"Would import {cards}. Nothing was written." if dry_run else f"Imported {cards}.")
    for change in changes:
        _print_deck(change)
    if dry_run:
        answers = sum(len(past.answers) for change in changes for past in change.histories)
    if answers:
        console.say(f"History: {counted(answers, 'review')}.")
    if copies := sum(len(change.media) for change in changes):
        console.say(f"Media: {counted(copies, 'file')}.")
    _print_left_out(source)
    for remark in source.remarks:
        console.warn(remark)
    sides = (draft.fields for draft in source.drafts if "question" in draft.fields)
    if same := [str(card["question"]) for card in sides if card["question"] == card["answer"]]:
        console.warn(
            f"Both sides read the same on {counted(len(same), 'card')}, such as: "
            + one_line(same[0])[:50]
        )
    for draft in source.drafts[: _PREVIEWED_CARDS if dry_run else 0]:
        console.say("\n" + card_yaml(draft.fields).rstrip()[:1000], "dim")


def _print_deck(change: "DeckChange") -> None:
    counts = {
        "new": change.added,
        "updated": change.updated,
        "unchanged": change.unchanged,
        "kept as you have it": len(change.kept),
        "not in the source and left alone": change.others,
    }
    parts = (f"{count:,} {label}" for label, count in counts.items() if count)
    console.say(f"  {change.path}: {', '.join(parts)}")
    for question in change.kept:
        console.say(f"    Yours differs, and --force would replace it: {one_line(question)[:70]}")
    if change.missing_media:
        console.warn(
            f"  {counted(len(change.missing_media), 'linked file')} did not come with the cards, "
            f"such as {min(change.missing_media)}. Copy them to {change.path.parent / 'media'}."
        )


def _print_left_out(source: "Source") -> None:
    if source.left_out:
        lines = [f"  {place}: {reason}" for place, reason in source.left_out]
        console.say("\n".join([f"Left out {len(lines):,}:", *lines]), "yellow")
