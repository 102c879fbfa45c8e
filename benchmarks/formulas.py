"""The share of the formulas in some decks that are typeset.

python benchmarks/formulas.py FOLDER
"""

import sys
from collections import Counter
from pathlib import Path

from flashtree.decks.reader import read_deck
from flashtree.decks.text_problems import texts_of
from flashtree.text.problems import formulas_in


def main(folder: Path) -> None:
    outcomes: Counter[str] = Counter()
    causes: Counter[str] = Counter()
    for path in sorted(folder.rglob("*.yaml")):
        for card in read_deck(path.read_bytes(), str(path)).cards:
            for text, _ in texts_of(card, "$"):
                for _, unknown, reason in formulas_in(text):
                    partly = "with an unknown command" if unknown else "typeset whole"
                    outcomes["shown as source" if reason else partly] += 1
                    causes.update([reason] if reason else unknown)
    for outcome, count in outcomes.most_common():
        print(f"{count:7,} {count / outcomes.total():7.2%}  {outcome}")
    for cause, count in causes.most_common(20):
        print(f"{count:7,}  {cause}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
