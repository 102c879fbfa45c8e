"""Importing an Anki package, beside Anki's own importer, each as a whole process.

    python -m benchmarks.importing [--quick]

Anki builds the packages, and each import goes into an empty home or collection. The exit status
is 1 if our time per note grows with the size of the package.
"""

import argparse
import random
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from anki.collection import AddNoteRequest, Collection, ExportAnkiPackageOptions

from benchmarks.speed.timing import FLASHTREE, Run, medians, print_table, process

KINDS = ("plain", "half HTML", "half HTML, reviewed")
REVIEWED_EVERY, REVIEWS_EACH = 2, 4
MOST_GROWTH_PER_NOTE = 1.3
ANKI_IMPORT = """
import os, sys
from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest
collection = Collection(os.path.join(os.environ["FLASHTREE_HOME"], "collection.anki2"))
options = ImportAnkiPackageOptions(with_scheduling=True)
collection.import_anki_package(ImportAnkiPackageRequest(package_path=sys.argv[1], options=options))
assert collection.note_count() == int(sys.argv[2])
collection.close()
"""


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
            if "HTML" in kind and number % 2:
                note["Back"] = rf"<b>{words(2)}</b> {words(5)}&nbsp;\(x^2\)<div>{words(5)}</div>"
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


def in_empty_home(*command: object) -> Run:
    with TemporaryDirectory() as home:
        return process(command, Path(home))


def measure(notes: int, kind: str, rounds: int) -> tuple[Run, Run]:
    with TemporaryDirectory() as folder:
        package = Path(folder, "large.apkg")
        build_package(package, notes, kind)
        trials = {
            "flashtree": partial(in_empty_home, FLASHTREE, "import", package),
            "anki": partial(in_empty_home, sys.executable, "-c", ANKI_IMPORT, package, notes),
        }
        ours, anki = medians(trials, rounds).values()
    return ours, anki


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--quick", action="store_true", help="a tenth of the notes, one round")
    small, large, rounds = (1250, 5000, 1) if parser.parse_args().quick else (12_500, 50_000, 3)
    runs = {(kind, n): measure(n, kind, rounds) for kind in KINDS for n in (small, large)}
    header = ["Notes", "Fields", "flashtree, s", "Anki, s", "Ratio", "flashtree, MB", "Anki, MB"]
    rows = [
        [f"{notes:,}", kind]
        + [f"{figure:.2f}" for figure in (ours.ms / 1000, anki.ms / 1000, ours.ms / anki.ms)]
        + [round(ours.megabytes), round(anki.megabytes)]
        for (kind, notes), (ours, anki) in runs.items()
    ]
    print_table("Importing a package", header, rows)
    growth = (
        max(runs[kind, large][0].ms / runs[kind, small][0].ms for kind in KINDS) * small / large
    )
    print(f"\nTime per note at {large:,} notes is at most {growth:.2f} times that at {small:,}.")
    return int(growth > MOST_GROWTH_PER_NOTE)


if __name__ == "__main__":
    sys.exit(main())
