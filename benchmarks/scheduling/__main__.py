"""Simulate years of study or the weeks before an exam, or replay a folder of Anki collections."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from math import ceil
from pathlib import Path
from statistics import fmean, median

from benchmarks.scheduling import logs
from benchmarks.scheduling.comparison import compare
from benchmarks.scheduling.exams import EXAMS, Exam, with_flashtree, with_fsrs
from benchmarks.scheduling.fitting import personal_weights
from benchmarks.scheduling.learners import KINDS, draw_learner
from benchmarks.scheduling.simulation import LIMITS, SKIPPED_SHARE
from flashtree.scheduling.plans import LEARNING_PERCENT

JUDGING_SEEDS = range(101, 106)  # the rules were tuned on seeds 0 to 2
EXAM_RETENTIONS = [step / 100 for step in range(88, 100)]


def spread(values: Iterable[float], digits: int) -> str:
    low, *_, high = ordered = sorted(2 * list(values))
    return f"{median(ordered):.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def print_table(header: str, rows: Iterable[Sequence[object]]) -> None:
    print(f"| {header} |", "|---" * (header.count("|") + 1) + "|", sep="\n")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def report_years(kinds: Sequence[str], seeds: Sequence[int], years: int) -> None:
    systems, ratios = [], []
    for kind in kinds:
        print(kind, file=sys.stderr)
        learners = {seed: draw_learner(kind, seed) for seed in seeds}
        found = [compare(one, personal_weights(one, s), years, s) for s, one in learners.items()]
        for system in found[0].runs:
            runs = [comparison.runs[system] for comparison in found]
            systems.append([
                kind,
                system,
                spread((run.pass_rate for run in runs), 3),
                f"{median(run.hours for run in runs):.0f}",
                f"{median(run.retention for run in runs):.3f}",
                f"{median(run.fifth_percentile for run in runs):.3f}",
            ])  # fmt: skip
        errors = [error for comparison in found for error in comparison.forecast_errors]
        ratios.append([
            kind,
            *(
                spread((one.runs["flashtree"].hours / one.runs[fsrs].hours for one in found), 2)
                for fsrs in ("FSRS, default weights", "FSRS, own weights")
            ),
            spread((one.time_at_equal_pass_rate for one in found), 2),
            spread((one.time_at_equal_retention for one in found), 2),
            f"{median(one.factor for one in found):.1f}",
            f"{100 * fmean(error for error, _ in errors):.1f}",
            f"{fmean(error <= margin for error, margin in errors):.0%}",
        ])  # fmt: skip
    print_table("Learner | System | Pass rate | Hours | Retention | 5th-percentile card", systems)
    print_table(
        "Learner | Time: against default weights | Against own weights | At equal pass rate"
        " | At equal retention | Last factor | Forecast error, points | Within the margin",
        ratios,
    )


def exam_row(kind: str, exam: Exam, seeds: Sequence[int]) -> list[object]:
    learners = [(draw_learner(kind, seed), exam, seed) for seed in seeds]
    planned = [with_flashtree(*one, planned=True) for one in learners]
    as_planned = ceil(exam.cards / (exam.days * LEARNING_PERCENT // 100))
    others = (
        [with_flashtree(*one, planned=True, skipped_share=SKIPPED_SHARE) for one in learners],
        [with_flashtree(*one, planned=False) for one in learners],
        [with_fsrs(*one, LIMITS.new_per_day) for one in learners],
    )
    # FSRS gets the plan's pace and minutes, and whichever retention serves it best in them.
    tried = {r: [with_fsrs(*one, as_planned, r) for one in learners] for r in EXAM_RETENTIONS}
    best = max(tried, key=lambda retention: median(run.recall for run in tried[retention]))
    return [
        kind,
        f"{exam.cards:,}, {exam.days}, {exam.minutes}",
        planned[0].minutes_foretold,
        f"{spread((r.recall for r in planned), 3)}, {fmean(r.minutes for r in planned):.0f} min",
        *(
            f"{median(run.recall for run in runs):.3f}, {fmean(r.minutes for r in runs):.0f} min"
            for runs in (*others, tried[best])
        ),
        best,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=("years", "exams", "logs"))
    parser.add_argument("folder", nargs="?", type=Path, help="of collections, for `logs`")
    parser.add_argument("--seeds", type=int, nargs="+", default=JUDGING_SEEDS)
    parser.add_argument("--learners", nargs="+", choices=KINDS)
    parser.add_argument("--years", type=int, default=5)
    asked = parser.parse_args()
    if asked.study == "logs":
        if not (asked.folder and asked.folder.is_dir()):
            parser.error("`logs` needs a folder")
        print_table(logs.HEADER, logs.rows(asked.folder))
        return
    if asked.study == "years":
        report_years(asked.learners or KINDS, asked.seeds, asked.years)
        return
    print_table(
        "Learner | Cards, days, minutes | Minutes that `plan` asks for | Plan | Plan, days missed"
        " | No plan | FSRS | FSRS, tuned | Its retention",
        (exam_row(k, exam, asked.seeds) for k in asked.learners or ["average"] for exam in EXAMS),
    )


if __name__ == "__main__":
    main()
