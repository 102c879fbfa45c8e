"""`flashtree check`: validate decks and verify their claims, once or at every save."""

import sys
import time
from contextlib import suppress
from typing import Annotated

import typer

from flashtree.cli.checking import DEFAULT_SEEDS, Checker
from flashtree.cli.options import DeckArguments, JsonOption, LibraryOption, TrustOption
from flashtree.cli.workspace import open_workspace
from flashtree.decks.library import DeckFile
from flashtree.errors import UsageError
from flashtree.terminal import console
from flashtree.terminal.findings import Findings

_SECONDS_BETWEEN_LOOKS = 0.2

_Version = tuple[DeckFile, int, int]


def command(
    decks: DeckArguments = None,
    seeds: Annotated[
        int, typer.Option(min=1, help="How many seeds to try on each random card.")
    ] = DEFAULT_SEEDS,
    cross_check: Annotated[
        bool, typer.Option("--cross-check", help="Also run each snippet against scikit-learn.")
    ] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again at every save.")] = False,
    trust: TrustOption = False,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Validate decks and verify every claim. Progress is not touched."""
    if trust and not (decks or library):
        raise UsageError(
            "--trust applies only to decks that you name: flashtree check DECK --trust"
        )
    with open_workspace(library) as ws:
        checker = Checker(ws, seeds, cross_check, trust, may_ask=not (as_json or watch))
        files = ws.select(decks)
        if watch:
            with suppress(KeyboardInterrupt):
                _watch(checker, decks, as_json)
            return
        findings = checker.check(files)
    findings.show(as_json)
    raise typer.Exit(0 if findings.ok else 1)


def _watch(checker: Checker, decks: list[str] | None, as_json: bool) -> None:
    """Only a deck that has changed is run again."""
    found: dict[_Version, Findings] | None = None
    while True:
        versions = _versions(checker, decks)
        if versions is not None and (found is None or versions != list(found)):
            earlier = found or {}
            found = {one: earlier.get(one) or checker.check([one[0]]) for one in versions}
            if not as_json:
                console.out.clear()
            Findings.total(list(found.values())).show(as_json)
            sys.stdout.flush()
            console.warn(f"Checked at {time.strftime('%X')}. Watching; Ctrl-C stops.", "dim")
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _versions(checker: Checker, decks: list[str] | None) -> list[_Version] | None:
    """Return None for the moment in which an editor has taken a file away to save it."""
    checker.ws.settings.library.rescan()
    try:
        stats = ((file, file.path.stat()) for file in checker.ws.select(decks))
        return [
            (file, max(stat.st_mtime_ns, stat.st_ctime_ns), stat.st_size) for file, stat in stats
        ]
    except (UsageError, OSError):
        return None
