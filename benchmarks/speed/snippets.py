"""Cards with code: a warm draw, a verdict on code, the first card, and one after a slow import."""

import shutil
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.speed.bench import SIZES, Bench
from benchmarks.speed.key_presses import timed
from benchmarks.speed.peers import ANKI_SCRIPT
from benchmarks.speed.timing import first_card, medians, print_table, process
from flashtree.decks.reader import read_deck
from flashtree.snippets.runner import Runner
from flashtree.snippets.showing import show

DRAWS = 300
SESSIONS = 30
_DRILL = """
- question: What is the Gini impurity of {{ counts }}?
  code: |
    import random
    from flashtree.tree import gini
    counts = random.sample(range(1, 50), 3)
  expect: gini(counts)
"""
_SUM = """
- question: What is {{ a }} times {{ b }}?
  code: import random; a, b = random.sample(range(11, 99), 2)
  expect: a * b
"""
_EXERCISE = """
- question: Write `gini(counts)`.
  code: import random; counts = random.sample(range(1, 50), 3)
  solution: |
    def gini(counts):
        return 1 - sum((c / sum(counts)) ** 2 for c in counts)
  tests: [gini(counts), "gini([7, 0])", "gini([1, 1])", "gini([1, 2, 3, 4])"]
"""
_AFTER_A_PLAIN_CARD = """
- {question: What is a leaf?, answer: A node with no children.}
- question: How deep is this tree?
  code: |
    from sklearn.datasets import load_iris
    from sklearn.tree import DecisionTreeClassifier
    tree = DecisionTreeClassifier(random_state=0).fit(*load_iris(return_X_y=True))
  expect: tree.get_depth()
"""


def snippets(bench: Bench) -> None:
    drill, exercise = read_deck((_DRILL + _EXERCISE).encode(), "deck.yaml").cards
    with Runner() as runner:
        times = {"A warm card, in a new worker": _repeated(partial(show, drill, "", 0, runner))}
        expected = show(exercise, "", 0, runner).expected
        times["A verdict on a function"] = _repeated(partial(expected.judge, expected.value))
    label = "Key to a scikit-learn card, after 2 s of reading"
    script = [("", " "), (label, "3")]
    sessions = (timed(_home(bench, _AFTER_A_PLAIN_CARD), script, 1, 0.5) for _ in range(SESSIONS))
    times[label] = [ms for session in sessions for ms in session[label]]
    rows = [
        (name, f"{statistics.median(ms):.1f} ms", f"{_percentile_99(ms):.1f} ms")
        for name, ms in times.items()
    ]
    print_table("Cards with code", ("", "Median", "99th percentile"), rows)
    _first_cards(bench)


def _first_cards(bench: Bench) -> None:
    decks = {"The standard library": _SUM, "numpy and the engine": _DRILL}
    trials = {name: partial(first_card, _home(bench, deck, name)) for name, deck in decks.items()}
    anki = [sys.executable, "-c", ANKI_SCRIPT, bench.collection(SIZES[0])]
    runs = medians(trials | {"anki": partial(process, anki, bench.folder)}, rounds=21)
    theirs = runs.pop("anki")
    rows = [(name, run, f"{theirs} ({run.ms / theirs.ms:.2f}x)") for name, run in runs.items()]
    print_table("A first card with code", ("It imports", "First card", "Anki's library"), rows)


def _home(bench: Bench, deck: str, name: str = "snippets") -> Path:
    home = bench.folder / name
    shutil.rmtree(home, ignore_errors=True)
    (home / "decks").mkdir(parents=True)
    (home / "config.yaml").write_text("builtin_decks: false\n")
    (home / "decks/deck.yaml").write_text(deck)
    return home


def _repeated(action: Callable[[], object]) -> list[float]:
    times = []
    for _ in range(DRAWS + 1):
        start = time.perf_counter()
        action()
        times.append((time.perf_counter() - start) * 1000)
    return times[1:]


def _percentile_99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[98]
