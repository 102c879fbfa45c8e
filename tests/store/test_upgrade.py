"""Version 1 stored cards as it rendered them. `upgrade/` holds what it made of awkward ones."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

DATA = Path(__file__).with_name("upgrade")
# Version 1 cut one card's blanks short at the `::` in their code, and derived its id from that.
EARNED = json.loads((DATA / "cards.json").read_text().replace("std-output-std", "std-cerr-output"))


@pytest.fixture
def upgrade(run, home):
    """Bring in the old progress, with the built-in decks in the library."""
    (home / "config.yaml").unlink()
    shutil.copytree(DATA / "decks", home / "decks", dirs_exist_ok=True)
    shutil.copy(DATA / "imported.json", home)

    def bring(way="in place"):
        database = home / ("progress.db" if way == "in place" else "old.db")
        with closing(sqlite3.connect(database)) as db:
            db.executescript((DATA / "progress.sql").read_text())
        if way != "in place":
            assert run("progress", way, database).status == 0

    return bring


def earned(cards):
    return {key: [c["box"], c["due"], c["reviews"]] for key, c in cards().items() if c["reviews"]}


@pytest.mark.parametrize("way", ["in place", "restore", "merge"])
@pytest.mark.parametrize("edit", ["none", "reorder", "rename"])
def test_every_card_keeps_its_progress_unasked(edit, way, upgrade, run, cards, home):
    deck = home / "decks/hard.yaml"
    if edit != "none":
        head, *rest = deck.read_text().split("\n  - ")
        rest = ["cloze: A {{c1::new}} card.", *rest[10:], *reversed(rest[:10])]
        deck.write_text("\n  - ".join([head, *rest]).replace("_coffee_", "__coffee__"))
    if edit == "rename":
        deck.rename(deck.with_name("moved.yaml"))
    upgrade(way)
    assert {key.replace("moved/", "hard/"): c for key, c in earned(cards).items()} == EARNED
    assert run("progress", "orphans", "--json").json == []


def test_an_edit_made_before_the_upgrade_is_followed_or_suggested(upgrade, run, cards, home):
    deck = home / "decks/hard.yaml"
    edits = {"[two, three]": "[two, five]", "c3::f}": "c3::g}", "+ 1 =": "+1 \\equiv"}
    for old, new in edits.items():
        deck.write_text(deck.read_text().replace(old, new))
    upgrade()
    waiting = [orphan["suggested"] for orphan in run("progress", "orphans", "--json").json]
    assert [key[:10] + key[-3:] for key in waiting] == [
        "hard/euler:c1",
        "hard/euler:c2",
        "hard/unbel:c1",
        "hard/unbel:c2",
    ]
    run("progress", "relink", "--suggested")
    assert sorted(earned(cards).values()) == sorted(EARNED.values())


def test_an_old_orphan_finds_its_card_later(upgrade, cards, home, tmp_path):
    (home / "decks/hard.yaml").rename(tmp_path / "away")
    upgrade()
    cards()
    (tmp_path / "away").rename(home / "decks/hard.yaml")
    assert earned(cards) == EARNED


def test_old_sources_are_imported_again_in_place(upgrade, run, cards):
    upgrade()
    for source in (DATA / "sources").iterdir():
        result = run("import", source)
        assert result.status == 0
        assert " new" not in result.out and "kept" not in result.out
    assert earned(cards) == EARNED
