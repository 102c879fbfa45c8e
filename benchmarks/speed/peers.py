"""Launching, and running an example, beside the peers."""

import sys
from functools import partial

from benchmarks.speed.bench import SIZES, Bench
from benchmarks.speed.timing import FLASHTREE, Run, first_card, medians, print_table, process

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
    runs = medians(trials, rounds=31)
    rows = [
        (
            f"{cards:,}",
            *(runs[cards, name] for name in ("first", "whole", "option")),
            f"{runs[cards, 'whole'].megabytes:.0f} MB",
            *(
                _beside(runs[cards, "whole"], runs.get((cards, peer)))
                for peer in ("cli", "library")
            ),
        )
        for cards in SIZES
    ]
    ours = "First card", "Whole process", "With an option", "Peak"
    print_table("Launch", ("Cards", *ours, "anki-cli", "Anki's library"), rows)


def example(bench: Bench) -> None:
    lines = [FLASHTREE, "run-example", "iris-classifier"], [sys.executable, "-c", SKLEARN_SCRIPT]
    trials = {line[1]: partial(process, line, bench.folder / "example") for line in lines}
    ours, theirs = medians(trials, rounds=11).values()
    header = "run-example iris-classifier", "scikit-learn script"
    print_table("An example", header, [(ours, _beside(ours, theirs))])


def _beside(ours: Run, theirs: Run | None) -> str:
    return f"{theirs} ({ours.ms / theirs.ms:.2f}x)" if theirs else "not run"
