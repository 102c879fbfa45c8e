"""Importing an Anki package, beside Anki's own importer, each as a whole process.

    python -m benchmarks.importing [--quick] [--package FILE]...

Anki builds the packages, and each import goes into an empty home or collection. A second process
then shows the first card. The exit status is 1 if our time per note grows with the size of the
package, or if we fall too far behind Anki on the large one in which every note holds HTML.
Packages given by path are measured instead, and held to no limit.
"""

import argparse
import random
import shutil
import sys
import time
from collections.abc import Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from anki.collection import AddNoteRequest, Collection, ExportAnkiPackageOptions

from benchmarks.speed.peers import ANKI_SCRIPT
from benchmarks.speed.timing import FLASHTREE, Run, first_card, medians, print_table, process

KINDS = ("plain", "half HTML", "half HTML, reviewed", "all HTML")
REVIEWED_EVERY, REVIEWS_EACH = 2, 4
MOST_GROWTH_PER_NOTE = 1.3
MOST_IMPORT_RATIO, MOST_FIRST_CARD_RATIO = 2.0, 2.5
ANKI_IMPORT = """
import os, sys
from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest
collection = Collection(os.path.join(os.environ["FLASHTREE_HOME"], "collection.anki2"))
options = ImportAnkiPackageOptions(with_scheduling=True)
request = ImportAnkiPackageRequest(package_path=sys.argv[1], options=options)
log = collection.import_anki_package(request).log
assert collection.note_count() == log.found_notes > 0
# Anki studies one deck at a time, and the one chosen at first is empty.
decks = collection.sched.deck_due_tree().children
due = (deck for deck in decks if deck.new_count or deck.learn_count or deck.review_count)
collection.decks.select(next(due).deck_id)
collection.close()
"""


class Comparison(NamedTuple):
    ours: Run
    anki: Run

    @property
    def ratio(self) -> float:
        return self.ours.ms / self.anki.ms


class Result(NamedTuple):
    importing: Comparison
    to_first_card: Comparison  # the import included


def build_package(path: Path, notes: int, kind: str) -> None:
    draw = random.Random(0)
    vocabulary = ["".join(draw.choices("etaoinshrdlu", k=draw.randint(2, 9))) for _ in range(5000)]

    def words(count: int) -> str:
        return " ".join(draw.choices(vocabulary, k=count))

    with closing(Collection(str(path.with_suffix(".anki2")))) as collection:
        basic, deck = collection.models.by_name("Basic"), collection.decks.id("Large")
        requests = []
        for number in range(notes):
            note = collection.new_note(basic)
            note.fields = [f"{words(7)} {number}?", words(12)]
            if kind == "all HTML" or ("half HTML" in kind and number % 2):
                note["Back"] = rf"<b>{words(2)}</b> {words(5)}&nbsp;\(x^2\)<div>{words(5)}</div>"
            if kind == "all HTML":
                note["Front"] = f"<div>{words(3)} <i>{words(2)}</i><br>{words(2)} {number}?</div>"
            note.tags = [vocabulary[number % 20]]
            requests.append(AddNoteRequest(note, deck))
        collection.add_notes(requests)
        if "reviewed" in kind:
            add_reviews(collection)
        options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True)
        collection.export_anki_package(out_path=str(path), options=options, limit=None)


def add_reviews(collection: Collection) -> None:
    cards = collection.db.list("SELECT id FROM cards ORDER BY id")[::REVIEWED_EVERY]
    day_ms, now_ms = 86_400_000, int(time.time() * 1000)
    collection.db.executemany(
        "INSERT INTO revlog VALUES (?, ?, -1, 3, ?, 1, 2500, 5000, 1)",
        [
            (now_ms - (100 - 3**review) * day_ms + position, card, 3 ** (review + 1))
            for position, card in enumerate(cards)
            for review in range(REVIEWS_EACH)
        ],
    )
    collection.db.executemany(
        "UPDATE cards SET type = 2, queue = 2, ivl = 81, due = 8, factor = 2500 WHERE id = ?",
        [(card,) for card in cards],
    )


def measure(package: Path, rounds: int) -> Result:
    with TemporaryDirectory() as folder:
        ours, anki = Path(folder, "flashtree"), Path(folder, "anki")
        anki_study = [sys.executable, "-c", ANKI_SCRIPT, anki / "collection.anki2"]
        # In this order, so that each first card is the first after an import.
        trials = {
            "import": partial(in_empty_home, ours, FLASHTREE, "import", package),
            "study": partial(first_card, ours),
            "Anki's import": partial(
                in_empty_home, anki, sys.executable, "-c", ANKI_IMPORT, package
            ),
            "Anki's study": partial(process, anki_study, anki),
        }
        our_import, our_card, anki_import, anki_card = medians(trials, rounds).values()
    return Result(
        Comparison(our_import, anki_import),
        Comparison(Run(our_import.ms + our_card.ms), Run(anki_import.ms + anki_card.ms)),
    )


def in_empty_home(home: Path, *command: object) -> Run:
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    return process(command, home)


def measure_generated(notes: int, kind: str, rounds: int) -> Result:
    with TemporaryDirectory() as folder:
        package = Path(folder, "large.apkg")
        build_package(package, notes, kind)
        return measure(package, rounds)


def print_results(results: Mapping[str, Result]) -> None:
    def times(pair: Comparison) -> list[str]:
        return [f"{each:.2f}" for each in (pair.ours.ms / 1000, pair.anki.ms / 1000, pair.ratio)]

    header = ["Package", "flashtree, s", "Anki, s", "Ratio"]
    rows = [
        [name, *times(importing), *(round(run.megabytes) for run in importing)]
        for name, (importing, _) in results.items()
    ]
    print_table("Importing a package", [*header, "flashtree, MB", "Anki, MB"], rows)
    rows = [[name, *times(result.to_first_card)] for name, result in results.items()]
    print_table("Importing it, and showing the first card", header, rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--quick", action="store_true", help="a tenth of the notes, one round")
    parser.add_argument(
        "--package", action="append", type=Path, metavar="FILE", help="measure this .apkg instead"
    )
    options = parser.parse_args()
    small, large, rounds = (1000, 4000, 1) if options.quick else (10_000, 40_000, 3)
    if options.package:
        print_results({str(path): measure(path, rounds) for path in options.package})
        return 0

    runs = {(kind, n): measure_generated(n, kind, rounds) for kind in KINDS for n in (small, large)}
    print_results({f"{notes:,} notes, {kind}": result for (kind, notes), result in runs.items()})
    per_note = {(kind, n): result.importing.ours.ms / n for (kind, n), result in runs.items()}
    growth = max(per_note[kind, large] / per_note[kind, small] for kind in KINDS)
    importing, to_first_card = runs["all HTML", large]
    checks = [
        (f"Time per note at {large:,} notes, against {small:,}", growth, MOST_GROWTH_PER_NOTE),
        ("All HTML, the import against Anki's", importing.ratio, MOST_IMPORT_RATIO),
        ("All HTML, with the first card", to_first_card.ratio, MOST_FIRST_CARD_RATIO),
    ]
    rows = [(name, f"{ratio:.2f}", limit) for name, ratio, limit in checks]
    print_table("Limits", ["", "Ratio", "At most"], rows)
    return int(any(ratio > limit for _, ratio, limit in checks))


if __name__ == "__main__":
    sys.exit(main())
