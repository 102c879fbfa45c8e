"""Every command on a small library and a large one."""

import time
from functools import partial
from pathlib import Path

from benchmarks.speed.bench import Bench
from benchmarks.speed.timing import FLASHTREE, Run, medians, print_table, process

COMMANDS = (
    "study",
    "study --cram",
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
    "trust decision-trees --yes",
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
    small, large = (
        medians({line: partial(_command, line, home) for line in COMMANDS}, rounds=3)
        for home in map(bench.scratch, (100, 100_000), (1, 1_000))
    )
    rows = [
        (f"`{line.replace('HOME/', '')}`", small[line], run, f"{run.megabytes:.0f} MB")
        for line, run in large.items()
    ]
    print_table("Every command", ("Command", "Small", "Large", "Peak"), rows)


def _command(line: str, home: Path) -> Run:
    words = line.replace("TEXT", str(time.time())).split()
    return process([FLASHTREE, *(word.replace("HOME", str(home)) for word in words)], home)
