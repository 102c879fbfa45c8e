"""The folder of generated libraries that the parts share."""

import shutil
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import libraries
from benchmarks.speed.timing import FLASHTREE, process

SIZES = (100, 10_000, 100_000)


class Bench(NamedTuple):
    folder: Path
    anki_cli: str | None

    def home(self, cards: int, files: int = 1) -> Path:
        home = self.folder / f"flashtree-{cards}-{files}"
        return _settled(home if home.exists() else libraries.flashtree_home(home, cards, files))

    def scratch(self, cards: int, files: int = 1) -> Path:
        """A home to change. The original is moved away meanwhile, so that its progress follows."""
        home, copy = self.home(cards, files), self.folder / "scratch"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(home, copy)
        hidden = home.rename(self.folder / "hidden")
        _settled(copy)
        hidden.rename(home)
        return copy

    def collection(self, cards: int) -> Path:
        path = self.folder / f"anki-{cards}.anki2"
        return path if path.exists() else libraries.anki_collection(path, cards)


def _settled(home: Path) -> Path:
    """As on an ordinary day: indexed, and not edited in the last few seconds."""
    time.sleep(3)
    process([FLASHTREE, "study"], home)
    return home
