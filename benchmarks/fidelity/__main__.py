"""Import each Anki package of a folder, and compare every card with what Anki shows.

    python -m benchmarks.fidelity FOLDER [--verbose]

It needs Chromium on the PATH, and the packages playwright and pylatexenc. The exit status is 1 if
a card differs and the import's summary does not name its note.
"""

import argparse
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.fidelity.comparison import difference
from benchmarks.fidelity.oracle import AnkiCard, anki_cards
from benchmarks.speed.timing import FLASHTREE, print_table
from flashtree.decks.model import Card
from flashtree.decks.reader import read_deck
from flashtree.exchange.anki.sides import anki_id
from flashtree.text.document import Document
from flashtree.text.nodes import Maths
from flashtree.text.problems import raw_commands, raw_formulas

COLUMNS = ("Match", "Named, differ", "Named, alike", "Differ unnamed", "Match, with a script")


def imported(package: Path, home: Path) -> tuple[dict[str, list[tuple[Card, Path]]], set[int]]:
    """Each note's cards, with the folder of their media, and the notes that the summary names."""
    environment = os.environ | {"FLASHTREE_HOME": str(home)}
    preview, _ = (
        subprocess.run(
            [FLASHTREE, "import", package, *options],
            env=environment,
            capture_output=True,
            text=True,
        )
        for options in (["--dry-run"], [])
    )
    cards = defaultdict(list)
    for path in home.glob("decks/**/*.yaml"):
        for card in read_deck(path.read_bytes(), "").cards:
            cards[card.id[: len(anki_id(""))]].append((card, path.parent / "media"))
    return cards, set(map(int, re.findall(r"nid:(\d+)", preview.stdout)))


def formulas(card: Card) -> Iterator[str]:
    """A formula counts as typeset only if every command in it is."""
    texts = (card.question, str(card.answer), card.notes, *card.hints)
    cloze = Document(card.cloze, card.macros).hiding(1000)  # no blank has this number
    for document in (cloze, *(Document(text, card.macros) for text in texts)):
        for node in document.inlines:
            if isinstance(node, Maths):
                alone = Document(f"$${node.latex}$$", card.macros)
                yield "raw" if raw_commands(alone) or any(raw_formulas(alone)) else "typeset"


def compare(package: Path, theirs: Iterable[AnkiCard], verbose: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as home:
        ours, named = imported(package, Path(home))
        for card, _ in chain.from_iterable(ours.values()):
            counts.update(formulas(card))
        for anki in theirs:
            differences = [
                difference(anki, card, is_reverse, folder)
                for card, folder in ours[anki_id(anki.guid)]
                for is_reverse in {False, card.reverse}
            ]
            found = min(
                differences, key=lambda each: (each[:5] == "front", each), default="left out"
            )
            if anki.note_id in named:
                counts["Named, differ" if found else "Named, alike"] += 1
            else:
                counts["Differ unnamed" if found else "Match"] += 1
                counts["Match, with a script"] += anki.has_script and not found
            if found and (verbose or anki.note_id not in named):
                print(f"{package.name} nid:{anki.note_id} card {anki.ordinal + 1}: {found[:300]}")
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--verbose", action="store_true", help="say how named cards differ too")
    arguments = parser.parse_args()
    packages = sorted(arguments.folder.glob("*.apkg"))
    counts = {each.stem: compare(each, anki_cards(each), arguments.verbose) for each in packages}
    total = sum(counts.values(), Counter())
    rows = [[name, *(each[column] for column in COLUMNS)] for name, each in counts.items()]
    cards = sum(total[column] for column in COLUMNS[:4])
    rows.append([f"All {cards:,}", *(f"{total[c]:,} ({total[c] / cards:.1%})" for c in COLUMNS)])
    print_table("Cards beside Anki's", ["Package", *COLUMNS], rows)
    print(f"\nFormulas: {total['typeset']:,} typeset, and {total['raw']:,} wholly or partly raw.")
    return int(total["Differ unnamed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
