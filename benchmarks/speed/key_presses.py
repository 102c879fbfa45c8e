"""From the grade key until the next card is drawn, which includes the durable commit."""

import shutil
import statistics
import time
from pathlib import Path

from benchmarks.speed.bench import SIZES, Bench
from benchmarks.speed.timing import FOOTER, open_study, print_table

PRESSES = 500


def keys(bench: Bench) -> None:
    rows = [
        (f"{cards:,} plain cards", *_presses(bench.scratch(cards), "--new", str(PRESSES + 1)))
        for cards in SIZES[1:]
    ]
    drills = bench.folder / "drills"
    shutil.rmtree(drills, ignore_errors=True)
    rows.append(("The live drills", *_presses(drills, "tree-drills", live=True)))
    print_table("Key press to next card", ("Library", "Median", "99th percentile"), rows)


def _presses(home: Path, *arguments: str, live: bool = False) -> tuple[str, str]:
    child, times = open_study(home, *arguments), []
    child.expect_exact(FOOTER)
    time.sleep(1)
    for press in range(PRESSES):
        time.sleep(0.1 if live else 0.01)  # far less than anyone takes to read a card
        child.send("?\r" if live else " ")
        child.expect_exact(FOOTER)
        time.sleep(0.01)
        # Missed drills come back, so passing only one in thirty keeps the session going.
        grade = "1" if live and (press + 1) % 30 else "3"
        start = time.perf_counter()
        child.send(grade)
        child.expect_exact(FOOTER)
        times.append((time.perf_counter() - start) * 1000)
    child.close()
    return f"{statistics.median(times):.1f} ms", f"{statistics.quantiles(times, n=100)[98]:.1f} ms"
