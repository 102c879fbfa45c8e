"""`released/` holds what the first release made of a package and a text file, untouched since."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

DATA = Path(__file__).with_name("released")


def progress(cards):
    return {key: (card["box"], card["due"], card["reviews"]) for key, card in cards().items()}


@pytest.mark.parametrize(("source", "count"), [("package.apkg", 6), ("text.txt", 3)])
def test_no_card_is_taken_for_edited_or_new(source, count, run, cards, home, clock):
    shutil.copytree(DATA / "decks", home / "decks", dirs_exist_ok=True)
    shutil.copy(DATA / "imported.json", home)
    with closing(sqlite3.connect(home / "progress.db")) as db:
        db.executescript((DATA / "progress.sql").read_text())
    before = progress(cards)
    assert sum(reviews for *_, reviews in before.values()) == 10

    result = run("import", DATA / "sources" / source)
    assert result.status == 0
    assert " new" not in result.out and "kept" not in result.out
    assert f": {count} unchanged" in run("import", DATA / "sources" / source).out
    assert progress(cards) == before
    assert run("progress", "orphans", "--json").json == []
