"""The first `study` after a deck is edited, beside `yaml.safe_load` of that deck."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.speed.bench import SIZES, Bench
from benchmarks.speed.timing import FLASHTREE, Run, beside, medians, print_table, process

SAFE_LOAD_SCRIPT = """
import sys, time, yaml
text = open(sys.argv[1]).read()
start = time.perf_counter()
yaml.safe_load(text)
print(time.perf_counter() - start)
"""
EDITS = {
    "Reword one card": lambda text: text.replace("What does", "What then does", 1),
    "Insert a card at the top": lambda text: text.replace(
        "cards:\n", f"cards:\n  - question: Is {len(text)} new?\n    answer: Yes\n"
    ),
    "Reword every card": lambda text: text.replace("?\n", f" in v{len(text)}?\n"),
}


def edit(bench: Bench) -> None:
    rows = []
    for cards in SIZES[1:]:
        home = bench.scratch(cards)
        (deck,) = home.glob("decks/*.yaml")
        trials = {name: partial(_study_after, name, deck) for name in EDITS}
        trials["load"] = partial(_safe_load, deck)
        runs = medians(trials, rounds=5 if cards < SIZES[-1] else 1)
        load = runs.pop("load")
        for name, ours in runs.items():
            rows.append((f"{cards:,}", name, ours, f"{ours.megabytes:.0f} MB", beside(ours, load)))
    print_table("After an edit", ("Cards", "Edit", "study", "Peak", "yaml.safe_load"), rows)


def _study_after(edit: str, deck: Path) -> Run:
    deck.write_text(EDITS[edit](deck.read_text()))
    return process([FLASHTREE, "study"], deck.parents[1])


def _safe_load(deck: Path) -> Run:
    seconds = subprocess.check_output([sys.executable, "-c", SAFE_LOAD_SCRIPT, deck])
    return Run(float(seconds) * 1000)
