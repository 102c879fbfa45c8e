"""Every command on a small library and a large one."""

import json
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.speed.bench import Bench
from benchmarks.speed.timing import FLASHTREE, Run, environment, medians, print_table, process

COMMANDS = (
    "study",
    "study --cram",
    "study --cram KEY",
    "study --cram --search kernel",
    "study --cram --weak",
    "quiz",
    "lessons",
    "lessons deck0000",
    "plan +60",
    "plan",
    "plan --clear",
    "--version",
    "--help",
    "config",
    "list",
    "list --json",
    "list --due",
    "list --search kernel",
    "stats",
    "check",
    "check deck0000",
    "run-example",
    "run-example gini-chest-pain",
    "add deck0000 -q TEXT -a Yes",
    "edit deck0000",
    "trust deck0000 --yes",
    "export deck0000 -o HOME/sheet.html --force",
    "export deck0000 -o HOME/out.apkg --force",
    "import HOME/out.apkg -o HOME/in.yaml --force",
    "progress suspend deck0000",
    "progress resume deck0000",
    "progress orphans",
    "progress backup HOME/b.db --force",
    "progress merge HOME/b.db",
    "progress reset deck0000",
    "progress restore HOME/b.db",
)


def commands(bench: Bench) -> None:
    small, large = (_timed(bench.scratch(cards, "topics")) for cards in (100, 100_000))
    rows = [
        (f"`{line.replace('HOME/', '')}`", small[line], run, f"{run.megabytes:.0f} MB")
        for line, run in large.items()
    ]
    print_table("Every command", ("Command", "Small", "Large", "Peak"), rows)


def _timed(home: Path) -> dict[object, Run]:
    # Relinking goes first: once `import` has copied a card, its progress would follow the copy.
    relinking = medians({"progress relink --suggested": partial(_relink, home)}, rounds=3)
    return medians({line: partial(_command, line, home) for line in COMMANDS}, rounds=3) | relinking


def _command(line: str, home: Path) -> Run:
    words = line.replace("TEXT", str(time.time())).split()
    if "KEY" in words:
        words[words.index("KEY")] = _answer(home, "list", "deck0000")[0]["key"]
    replies = "wrong\n" * 20 * (line == "quiz")  # the whole paper
    return process([FLASHTREE, *(word.replace("HOME", str(home)) for word in words)], home, replies)


def _relink(home: Path) -> Run:
    deck = home / "decks/deck0000.yaml"
    deck.write_text(deck.read_text().replace(" state?", " say?", 1))
    assert any(orphan["suggested"] for orphan in _answer(home, "progress", "orphans"))
    return _command("progress relink --suggested", home)


def _answer(home: Path, *words: str) -> Any:
    return json.loads(subprocess.check_output([FLASHTREE, *words, "--json"], env=environment(home)))
