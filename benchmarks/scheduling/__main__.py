"""Simulate the schedule beside classic Leitner and FSRS, and print Markdown tables."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median

from benchmarks.scheduling.comparison import SYSTEMS, Comparison, compare
from benchmarks.scheduling.fitting import personal_weights
from benchmarks.scheduling.learners import KINDS, draw_learner

JUDGING_SEEDS = range(101, 106)  # the rules were tuned on seeds 0 to 2
YEARS = (1, 5)
BASELINES = ("flashtree, not adapting", "classic Leitner")

Runs = dict[tuple[str, str, int], list[Comparison]]  # by system, kind of learner and years


def run_all(seeds: Iterable[int]) -> Runs:
    runs: Runs = defaultdict(list)
    for seed in seeds:
        for kind in KINDS:
            print(f"seed {seed}: {kind}", file=sys.stderr)
            learner = draw_learner(kind, seed)
            weights = personal_weights(learner, seed)
            for years in YEARS:
                for system, comparison in compare(learner, weights, years, seed).items():
                    runs[system, kind, years].append(comparison)
    return runs


def medians(comparisons: Sequence[Comparison]) -> Comparison:
    return Comparison(*map(median, zip(*comparisons, strict=True)))


def time_cell(comparisons: Sequence[Comparison]) -> str:
    ratios = [comparison.time_ratio for comparison in comparisons]
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def print_table(header: str, rows: Iterable[str]) -> None:
    rule = "|---" * (header.count("|") + 1) + "|"
    print(f"| {header} |", rule, *(f"| {row} |" for row in rows), "", sep="\n")


def summary_row(system: str, runs: Runs) -> str:
    pooled = [run for kind in KINDS for years in YEARS for run in runs[system, kind, years]]
    middle, worst = medians(pooled), min(run.retention for run in pooled)
    return f"{system} | {time_cell(pooled)} | {middle.gap:.3f} | {worst:.3f}"


def learner_row(kind: str, years: int, runs: Runs) -> str:
    comparisons = runs["flashtree", kind, years]
    ours = medians(comparisons)
    return (
        f"{kind} | {years} | {ours.retention:.3f} | {ours.hours:.0f} | {time_cell(comparisons)}"
        f" | {ours.fifth_percentile:.3f} | {ours.fsrs_fifth_percentile:.3f} | {ours.gap:.3f}"
        f" | {ours.pace:.1f}"
    )


def baselines_row(kind: str, years: int, runs: Runs) -> str:
    baselines = (medians(runs[system, kind, years]) for system in BASELINES)
    cells = (
        f"{run.retention:.3f} | {run.hours:.0f} | {run.time_ratio:.2f} | {run.gap:.3f}"
        for run in baselines
    )
    return f"{kind} | {years} | {' | '.join(cells)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=JUDGING_SEEDS)
    runs = run_all(parser.parse_args().seeds)
    print_table(
        "System | Time against FSRS | 5th-percentile gap | Lowest mean retention",
        (summary_row(system, runs) for system in SYSTEMS),
    )
    print_table(
        "Learner | Years | Retention | Hours | Time against FSRS | 5th percentile | FSRS's | Gap"
        " | Last pace",
        (learner_row(kind, years, runs) for kind in KINDS for years in YEARS),
    )
    print_table(
        "Learner | Years | Not adapting: retention | Hours | Time | Gap"
        " | Classic: retention | Hours | Time | Gap",
        (baselines_row(kind, years, runs) for kind in KINDS for years in YEARS),
    )


if __name__ == "__main__":
    main()
