"""Random edits to a source and to the user's copy, on two machines. SEEDS sets how many runs.

Each card has a number in its notes, which no edit changes, and as many lapses as that number.
"""

import csv
import os
import random
import shutil
from collections import Counter

import pytest
import yaml

from flashtree.app.settings import now
from flashtree.store import log
from flashtree.store.cards import list_cards
from flashtree.terminal.workspace import open_workspace

SEEDS = range(int(os.environ.get("SEEDS", 4)))
ROUNDS = 6


class Trial:
    def __init__(self, seed, is_installed, has_ids, folder, run, monkeypatch):
        self.chance, self.folder, self.run = random.Random(seed), folder, run
        self.is_installed, self.has_ids, self.monkeypatch = is_installed, has_ids, monkeypatch
        self.numbers = iter(range(1, 1000))
        self.name = "course"
        self.source = {deck: [self.new_card() for _ in range(9)] for deck in ("one", "two")}
        self.edited, self.deleted, self.studied = {}, set(), set()
        self.home = None
        self.change_machine()

    def words(self, count):
        return " ".join("".join(self.chance.choices("aeioulmnrst", k=6)) for _ in range(count))

    def new_card(self):
        number = next(self.numbers)
        card = {"id": f"card-{number}-x"} if self.has_ids else {}
        return card | {"question": self.words(6), "answer": self.words(3), "notes": f"n{number}"}

    def change(self, card):
        if self.chance.random() < 0.5:
            card["answer"] = self.words(3)
        else:
            card["question"] = f"{card['question'].split(' ', 1)[1]} {self.words(1)}"

    def edit_source(self):
        name, other = self.chance.sample(sorted(self.source), 2)
        deck = self.source[name]
        card = self.chance.choice(deck)
        match self.chance.choice(["change", "change", "add", "drop", "shuffle", "move", "rename"]):
            # With no id, a card whose two sides both change at once is another card.
            case "change" if self.has_ids or card["notes"] not in self.changed:
                self.change(card)
                self.changed.add(card["notes"])
            case "add":
                deck.insert(self.chance.randrange(len(deck)), self.new_card())
            case "drop" if len(deck) > 6:
                deck.remove(card)
            case "shuffle":
                self.chance.shuffle(deck)
            case "move" if len(deck) > 6:
                deck.remove(card)
                self.source[other].append(card)
            case "rename":
                self.source[self.words(1)] = self.source.pop(name)
                self.name = f"course ({next(self.numbers)})"

    def edit_copy(self):
        decks = self.decks()
        path, other = self.chance.sample(sorted(decks), 2)
        cards = decks[path]["cards"]
        card = self.chance.choice(cards)
        match self.chance.choice(["change", "change", "add", "delete", "rename", "move"]):
            case "change":
                self.change(card)
                self.edited[card["notes"]] = sides(card)
            case "add":
                cards.insert(0, card := self.new_card())
                self.edited[card["notes"]] = sides(card)
            case "delete" if len(cards) > 6:
                cards.remove(card)
                self.edited.pop(card["notes"], None)
                self.deleted.add(card["notes"])
            case "rename":
                decks[path.with_stem(self.words(1))] = decks.pop(path)
                path.unlink()
            case "move" if len(cards) > 6:
                cards.remove(card)
                decks[other]["cards"].append(card)
        for path, deck in decks.items():
            path.write_text(yaml.safe_dump(deck, sort_keys=False))

    def decks(self):
        paths = (self.home / "decks").rglob("*.yaml")
        return {path: yaml.safe_load(path.read_text()) for path in paths}

    def change_machine(self):
        old = self.home
        if old:
            assert self.run("progress", "backup", old / "sent.db", "--force").status == 0
        self.home = self.folder / ("laptop" if old and old.name == "desktop" else "desktop")
        self.monkeypatch.setenv("FLASHTREE_HOME", str(self.home))
        (self.home / "decks").mkdir(parents=True, exist_ok=True)
        (self.home / "config.yaml").write_text("builtin_decks: false\n")
        if old:
            shutil.rmtree(self.home / "decks")
            shutil.copytree(old / "decks", self.home / "decks")
            assert self.run("progress", "merge", old / "sent.db").status == 0

    def download(self):
        path = self.home / "downloads" / self.name
        shutil.rmtree(path.parent, ignore_errors=True)
        path.mkdir(parents=True)
        if self.is_installed:
            for name, cards in self.source.items():
                (path / f"{name}.yaml").write_text(yaml.safe_dump({"cards": cards}))
            return path
        rows = [
            card | {"deck": f"course::{name}"}
            for name, deck in self.source.items()
            for card in deck
        ]
        with path.with_suffix(".csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, sorted(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return path.with_suffix(".csv")

    def update(self):
        self.changed = set()
        result = self.run("import", self.download())
        assert result.status == 0, result.err

    def listed(self):
        """Each card's number, with its lapses."""
        numbers = {
            c["question"]: c["notes"] for deck in self.decks().values() for c in deck["cards"]
        }
        return {numbers[c["question"]]: c["lapses"] for c in self.run("list", "--json").json}

    def study_new_cards(self):
        numbers = {
            c["question"]: c["notes"] for deck in self.decks().values() for c in deck["cards"]
        }
        with open_workspace(None) as ws:
            progress, rules = ws.sync(ws.select(None)), ws.settings.rules
            for card in list(list_cards(progress)):
                if (number := numbers[card.question]) not in self.studied:
                    self.studied.add(number)
                    entry = log.new_entry(card.id, "place", now(), rules)
                    placed = entry._replace(box=5, wait_days=14, lapses=int(number[1:]))
                    log.append(progress.db, [placed], rules)

    def check(self):
        cards = [card for deck in self.decks().values() for card in deck["cards"]]
        assert max(Counter(card["notes"] for card in cards).values()) == 1
        held = {card["notes"]: sides(card) for card in cards}
        given = {card["notes"]: sides(card) for deck in self.source.values() for card in deck}
        expected = {n: text for n, text in (given | self.edited).items() if n not in self.deleted}
        assert {number: held.get(number) for number in expected} == expected
        assert not self.deleted & held.keys()
        if self.is_installed:
            assert held.keys() == expected.keys()
        for number, lapses in self.listed().items():
            assert lapses in (0, int(number[1:]))


def sides(card):
    return card["question"], card["answer"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("has_ids", [True, False], ids=["ids", "no ids"])
@pytest.mark.parametrize("is_installed", [True, False], ids=["course", "table"])
def test_no_edit_is_lost_no_card_doubled_and_no_progress_changes_card(
    seed, is_installed, has_ids, tmp_path, run, monkeypatch
):
    trial = Trial(seed, is_installed, has_ids, tmp_path, run, monkeypatch)
    trial.update()
    for _ in range(ROUNDS):
        trial.study_new_cards()
        for _ in range(3):
            trial.edit_source()
            trial.edit_copy()
        if trial.chance.random() < 0.5:
            trial.change_machine()
        trial.update()
        trial.check()
    before = trial.decks()
    trial.update()
    assert trial.decks() == before
