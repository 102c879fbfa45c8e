"""Whether needs, plans and topics make launch or `stats` grow faster than the library."""

from functools import partial

from benchmarks.speed.bench import SIZES, Bench
from benchmarks.speed.timing import FLASHTREE, Run, first_card, medians, print_table, process

_LIBRARIES = {
    "Ten reviews a card": "plain",
    "One chain of needs, all new": "chain",
    "Ten reviews a card, 40 topics and a plan": "topics",
}


def growth(bench: Bench) -> None:
    rows = []
    for name, kind in _LIBRARIES.items():
        small, large = (_timed(bench, cards, kind) for cards in SIZES[1:])
        for what, run in large.items():
            rows.append((name, what, small[what], run, f"{run.ms / small[what].ms:.1f}x"))
    header = "Library", "Time to", *(f"{cards:,} cards" for cards in SIZES[1:]), "Growth"
    print_table("Ten times the library", header, rows)


def _timed(bench: Bench, cards: int, kind: str) -> dict[object, Run]:
    home, has_plan = bench.home(cards, kind), kind == "topics"
    if has_plan:
        process([FLASHTREE, "plan", "+60"], home)
    trials = {
        "The first card": partial(first_card, home),
        "`stats`": partial(process, [FLASHTREE, "stats"], home),
    }
    runs = medians(trials, rounds=5)
    if has_plan:
        process([FLASHTREE, "plan", "--clear"], home)
    return runs
