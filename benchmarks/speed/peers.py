"""Launching, and running an example, beside the peers."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.speed.bench import SIZES, Bench
from benchmarks.speed.snippets import DRILL, SUM
from benchmarks.speed.timing import (
    FLASHTREE,
    Run,
    beside,
    first_card,
    medians,
    print_table,
    process,
    status_screen,
)

ANKI_SCRIPT = """
import sys
from anki.collection import Collection
collection = Collection(sys.argv[1])
print(collection.sched.getCard().question())
collection.close()
"""
SKLEARN_SCRIPT = """
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier
print(DecisionTreeClassifier().fit(*load_iris(return_X_y=True)).predict([[5, 4, 3, 2]]))
"""


def launch(bench: Bench) -> None:
    trials = {}
    for cards in SIZES:
        home, collection = bench.home(cards), bench.collection(cards)
        commands = {
            "whole": [FLASHTREE, "study"],
            "option": [FLASHTREE, "study", "--limit", 50],
            "library": [sys.executable, "-c", ANKI_SCRIPT, collection],
        }
        if bench.anki_cli:
            direct = "--backend", "direct", "--col", collection
            commands["cli"] = [bench.anki_cli, *direct, "review:next"]
        trials[cards, "first"] = partial(first_card, home)
        trials |= {(cards, name): partial(process, line, home) for name, line in commands.items()}
    runs = medians(trials, rounds=15)
    rows = [
        (
            f"{cards:,}",
            *(runs[cards, name] for name in ("first", "whole", "option")),
            f"{runs[cards, 'whole'].megabytes:.0f} MB",
            *(beside(runs[cards, "whole"], runs.get((cards, peer))) for peer in ("cli", "library")),
        )
        for cards in SIZES
    ]
    ours = "First card", "Whole process", "With an option", "Peak"
    print_table("Launch", ("Cards", *ours, "anki-cli", "Anki's library"), rows)


def first(bench: Bench) -> None:
    """Each beside Anki's script on as many cards, or on 100, all taking turns."""
    cases = {
        f"The first of {SIZES[-1]:,} cards": (SIZES[-1], bench.home(SIZES[-1])),
        "The course's first screen": (SIZES[0], bench.settled_home("", "course")),
        "A card with code: standard library": (SIZES[0], bench.settled_home(SUM, "sum"), "deck"),
        "A card with code: numpy, engine": (SIZES[0], bench.settled_home(DRILL, "drill"), "deck"),
    }
    trials: dict[object, Callable[[], Run]] = {}
    for name, (cards, home, *decks) in cases.items():
        script = [sys.executable, "-c", ANKI_SCRIPT, bench.collection(cards)]
        trials[cards] = partial(process, script, home)
        trials[name] = partial(first_card, home, *decks)
    runs = medians(trials, rounds=21)
    rows = [(name, runs[name], beside(runs[name], runs[case[0]])) for name, case in cases.items()]
    print_table("To the first card", ("", "flashtree", "Anki's library"), rows)


def status(bench: Bench) -> None:
    """`flashtree` alone, beside the first card of `study` in the same home."""
    rows = [_status_row("The course", bench.settled_home("", "course"))]
    for cards in (100, 40_000, 100_000):
        rows.append(_status_row(f"{cards:,} cards in one deck", bench.home(cards)))
        home = bench.home(cards, "topics")
        rows.append(_status_row(f"{cards:,} cards in decks of 100", home))
        process([FLASHTREE, "plan", "+60"], home)
        rows.append(_status_row("The same, with a plan", home))
        process([FLASHTREE, "plan", "--clear"], home)
    print_table("The status", ("Library", "flashtree", "The first card"), rows)


def _status_row(name: str, home: Path) -> tuple[str, Run, str]:
    trials = {trial: partial(trial, home) for trial in (status_screen, first_card)}
    ours, card = medians(trials, rounds=11).values()
    return name, ours, beside(ours, card)


def example(bench: Bench) -> None:
    lines = [FLASHTREE, "run-example", "iris-classifier"], [sys.executable, "-c", SKLEARN_SCRIPT]
    trials = {line[1]: partial(process, line, bench.folder / "example") for line in lines}
    ours, theirs = medians(trials, rounds=7).values()
    header = "run-example iris-classifier", "scikit-learn script"
    print_table("An example", header, [(ours, beside(ours, theirs))])
