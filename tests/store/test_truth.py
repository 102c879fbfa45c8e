"""Edit, replace, move and merge decks at random, knowing which card is which.

TRIALS sets the number of seeds; the full trial is TRIALS=300.
"""

import json
import os
import random
import shutil
import unicodedata
from collections import Counter
from itertools import count

from flashtree.app.settings import now
from flashtree.store import backups, log, orphans
from flashtree.store.cards import list_cards, list_orphans, list_suggestions
from flashtree.store.merge import merge
from flashtree.terminal.workspace import open_workspace

# Each language asks in three wordings, and makes its words from these syllables.
LANGUAGES = [
    (("What is a {}?", "What is meant by {}?", "Define {}."), "ba re tho mi lu sen kar po"),
    (("Was ist ein {}?", "Was heißt {}?", "Erkläre {}."), "schö ber ling zü ta ke ung dor"),
    (("¿Qué es {}?", "¿Qué significa {}?", "Define «{}»."), "ña ció lo ma pe rí tu gua"),
    (("Что такое {}?", "Что значит {}?", "Объясните: {}"), "ко ло жи на вё ту пра ми"),
    (("{}是什么？", "什么叫{}？", "请解释{}。"), "木 水 山 心 天 风 马 石"),
    (("ما هو {}؟", "ما معنى {}؟", "عرّف {}"), "كت سل مد نو رح با قل طي"),
]


class Author:
    """A card's `truth` stays while it is edited, and is new when another takes its place."""

    def __init__(self, chance):
        self.chance, self.numbers, self.words = chance, count(), set()
        self.decks = {name: self.new_deck() for name in ("a", "b")}
        self.bin = []

    def word(self, language):
        while True:
            word = "".join(self.chance.choices(LANGUAGES[language][1].split(), k=4))
            if word not in self.words:
                self.words.add(word)
                return word

    def new_card(self, language):
        pick, truth = self.chance.choice, next(self.numbers)
        answer = pick(["yes", self.word(language), self.word(language)])
        card = {"truth": truth, "language": language, "subject": self.word(language)}
        card |= {"answer": answer, "wording": 0, "style": "{}", "kind": pick("qqqrc")}
        return card | ({"id": f"card-{truth}-x"} if pick([0, 0, 1]) else {})

    def new_deck(self):
        language = self.chance.randrange(len(LANGUAGES))
        return [self.new_card(language) for _ in range(6)]

    def translated(self, card, language):
        """The same question and id with another language's answer."""
        other = card | {"truth": next(self.numbers), "answer": self.word(language)}
        return other | {"kind": "q"}

    def edit(self):
        pick = self.chance.choice
        name = pick(sorted(self.decks))
        deck, fresh = self.decks[name], f"deck{next(self.numbers)}"
        action = pick(["card"] * 14 + ["shuffle", "rename", "translate", "overwrite", "restore"])
        if action == "shuffle":
            self.chance.shuffle(deck)
        elif action == "rename":
            self.decks[fresh] = self.decks.pop(name)
        elif action == "translate":
            kept = len(deck) // 3
            others = [self.translated(card, 2) for card in self.decks.pop(name)[kept:]]
            self.decks[fresh] = deck[:kept] + others
        elif action == "overwrite":
            self.decks[name] = self.new_deck()
        elif action == "restore" and self.bin:
            deck.append(self.bin.pop())
        elif deck:
            self.edit_card(deck, pick(deck))

    def edit_card(self, deck, card):
        pick = self.chance.choice
        action = pick(["reword"] * 3 + ["answer", "style", "id", "twin", "swap", "move", "delete"])
        if action == "reword":
            card["wording"] = (card["wording"] + 1) % 3
        elif action == "answer":
            card["answer"] = self.word(card["language"])
        elif action == "style":
            card["style"] = pick(["{}", "**{}**", "  {}\n", "NFD"])
        elif action == "id":
            card["id"] = f"card-{next(self.numbers)}-x"
        elif action in ("twin", "swap"):
            # As Fisch is to Tisch: another card, that differs by one letter.
            twin = self.new_card(card["language"]) | {
                "answer": card["answer"],
                "kind": card["kind"],
            }
            subject = pick("xyz") + card["subject"][1:]
            if subject not in self.words:
                self.words.add(subject)
                deck.append(twin | {"subject": subject, "wording": card["wording"]})
        if action in ("swap", "move", "delete"):
            deck.remove(card)
            (pick(list(self.decks.values())) if action == "move" else self.bin).append(card)

    def save(self, folder):
        """Gives the truth of each card, by its deck and position."""
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        for name, deck in self.decks.items():
            text = json.dumps({"cards": list(map(written, deck))}, ensure_ascii=False, indent=1)
            (folder / f"{name}.yaml").write_text(text)
        return {(n, at): c["truth"] for n, deck in self.decks.items() for at, c in enumerate(deck)}


def written(card):
    question = LANGUAGES[card["language"]][0][card["wording"]].format(card["subject"])
    style = card["style"]
    question = unicodedata.normalize(style, question) if style == "NFD" else style.format(question)
    fields = {"id": card["id"]} if "id" in card else {}
    if card["kind"] == "c":
        return fields | {"cloze": f"{question} {{{{c1::{card['answer']}}}}}"}
    return fields | {"question": question, "answer": card["answer"], "reverse": card["kind"] == "r"}


class Machine:
    """Each answer is logged with the truth of its card as the reply."""

    def __init__(self, home, monkeypatch):
        self.home, self.monkeypatch, self.answers = home, monkeypatch, set()
        home.mkdir()
        (home / "config.yaml").write_text("builtin_decks: false\n")

    def visit(self, chance, tally, other=None):
        self.monkeypatch.setenv("FLASHTREE_HOME", str(self.home))
        with open_workspace() as ws:
            progress, rules = ws.sync(ws.select(None)), ws.settings.rules
            progress.db.execute("PRAGMA synchronous = OFF")
            if other:
                with backups.readable_copy(other.home / "progress.db") as copy:
                    merge(progress, copy, rules)
                self.answers |= other.answers
            self.check(progress)
            self.answer_suggestions(progress, rules, tally)
            cards = list(list_cards(progress))
            for card in chance.sample(cards, len(cards) // 2):
                entry = log.new_entry(card.id, "answer", now(), rules)
                log.append(progress.db, [entry._replace(grade=3, reply=self.truth(card))], rules)
                self.answers.add(entry.id)

    def truth(self, card):
        return f"{self.truths[card.deck, card.position]} {card.variant}"

    def check(self, progress):
        found = set()
        for card in list_cards(progress):
            entries = log.entries_of(progress.db, card.id)
            assert {entry.reply for entry in entries} <= {self.truth(card)}, card
            found |= {entry.id for entry in entries}
        for orphan in list_orphans(progress):
            found |= {entry.id for entry in log.entries_of(progress.db, orphan.id)}
        assert found == self.answers

    def answer_suggestions(self, progress, rules, tally):
        """As a person would. What is left over was an edit that went unsuggested."""

        def earned_by(orphan):
            return log.entries_of(progress.db, orphan.id)[0].reply

        for orphan, card in list_suggestions(progress):
            is_right = earned_by(orphan) == self.truth(card)
            tally["right" if is_right else "wrong"] += 1
            if is_right:
                orphans.relink(progress.db, [(orphan.id, card.id)], rules)
            else:
                orphans.decline(progress.db, [orphan.id])
        for orphan in list_orphans(progress):
            for card in [
                card for card in list_cards(progress) if self.truth(card) == earned_by(orphan)
            ]:
                tally["unsuggested"] += 1
                orphans.relink(progress.db, [(orphan.id, card.id)], rules)
        self.check(progress)


def test_no_progress_is_lost_or_lands_on_another_card(home, tmp_path, monkeypatch):
    tally = Counter()
    for seed in range(int(os.environ.get("TRIALS", 4))):
        print("seed", seed)
        chance = random.Random(seed)
        author = Author(chance)
        desk, laptop = (Machine(tmp_path / f"{name}{seed}", monkeypatch) for name in "dl")
        for machine in (desk, laptop):
            machine.truths = author.save(machine.home / "decks")
            machine.visit(chance, tally)
        for _ in range(10):
            for _ in range(chance.randint(1, 4)):
                author.edit()
            desk.truths = author.save(desk.home / "decks")
            desk.visit(chance, tally, chance.choice([None, laptop]))
            if chance.random() < 0.5:
                laptop.truths = author.save(laptop.home / "decks")
            laptop.visit(chance, tally, chance.choice([None, desk]))
    print(tally)
    assert tally["right"] > 4 * tally["unsuggested"]
