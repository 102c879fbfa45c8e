"""Seeded libraries with years of reviews, for flashtree and for Anki alike."""

import os
import random
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from flashtree.scheduling.leitner import next_state
from flashtree.scheduling.model import CardState, Grade, Rules
from flashtree.store import log
from flashtree.store.database import transaction
from flashtree.terminal.workspace import open_workspace

RULES = Rules()
ANSWERS_PER_CARD = 11  # the last 9% of the cards are new, so ten a card in all
KINDS = ("plain", "topics", "chain")
CARDS_PER_DECK, TOPICS = 100, 40
GRADE_WEIGHTS = (12, 8, 72, 8)
WORDS = "split node leaf root depth class sample weight margin kernel prior bias tensor".split()  # noqa: SIM905


class PastAnswer(NamedTuple):
    day: date
    grade: Grade
    before: CardState
    after: CardState


def texts(number: int) -> tuple[str, str]:
    chance = random.Random(number)
    subject, reply = (" ".join(chance.sample(WORDS, count)) for count in (3, 8))
    return f"What does the {subject} rule {number} state?", f"That {reply} is {number}."


def deck_text(numbers: range, kind: str = "plain") -> str:
    """A deck with a topic starts with a lesson, and every tenth of its cards checks its reply."""
    lines = [f"tags: [topic{numbers[0] // CARDS_PER_DECK % TOPICS}]"] * (kind == "topics")
    lines.append("cards:")
    for number in numbers:
        question, answer = texts(number)
        lines += f"  - question: {question}", f"    answer: {answer}"
        if kind == "chain":
            lines += [f"    id: c{number}"] + [f"    needs: [c{number - 1}]"] * bool(number)
        if kind == "topics":
            lines += ["    typed: true"] * (number % 10 == 0)
            lines += [f"    lesson: '**A rule.** {answer} So $x^2$.'"] * (number == numbers[0])
    return "\n".join(lines) + "\n"


def histories(cards: int, today: date) -> Iterator[list[PastAnswer]]:
    """The real scheduler's waits, ending so that a tenth or so of the cards are due."""
    chance = random.Random(cards)
    for _ in range(cards * 91 // 100):
        day, state, answers = today, CardState(), []
        for grade in chance.choices(list(Grade), GRADE_WEIGHTS, k=ANSWERS_PER_CARD):
            day += timedelta(state.wait_days)
            answers.append(PastAnswer(day, grade, state, next_state(state, grade, day, RULES)))
            state = answers[-1].after
        shift = day - today + timedelta(chance.randint(1, round(state.wait_days * 1.1)))
        yield [
            PastAnswer(day - shift, grade, *(_earlier(state, shift) for state in states))
            for day, grade, *states in answers
        ]


def _earlier(state: CardState, shift: timedelta) -> CardState:
    return state._replace(last_day=state.last_day and state.last_day - shift)


def _noon(day: date, card: int) -> datetime:
    return datetime.combine(day, time(12)).astimezone() + timedelta(milliseconds=card)


def flashtree_home(home: Path, cards: int, kind: str) -> Path:
    """Topics come in many decks, and the other kinds in one. A chain has no reviews."""
    (home / "decks").mkdir(parents=True)
    size = CARDS_PER_DECK if kind == "topics" else cards
    for file, start in enumerate(range(0, cards, size)):
        text = deck_text(range(start, start + size), kind)
        (home / "decks" / f"deck{file:04}.yaml").write_text(text)
    if kind == "chain":
        return home
    os.environ["FLASHTREE_HOME"] = str(home)
    with open_workspace() as ws:
        db = ws.sync(ws.select(None)).db
        entries = [
            log.new_entry(card, "answer", _noon(day, card), RULES)
            ._replace(grade=grade, duration_ms=5000)
            .moving(before, after)
            for card, answers in enumerate(histories(cards, ws.settings.today), 1)
            for day, grade, before, after in answers
        ]
        with transaction(db):
            log.insert(db, sorted(entries))
            log.replay(db, {entry.card for entry in entries}, RULES)
    return home


def anki_collection(path: Path, cards: int) -> Path:
    from anki.collection import AddNoteRequest, Collection

    collection = Collection(str(path))
    requests = []
    for number in range(cards):
        note = collection.new_note(collection.models.by_name("Basic"))
        note["Front"], note["Back"] = texts(number)
        requests.append(AddNoteRequest(note, 1))
    collection.add_notes(requests)
    today, states, reviews = date.today(), [], []
    ids = collection.db.list("SELECT id FROM cards ORDER BY id")
    for number, (card, answers) in enumerate(zip(ids, histories(cards, today), strict=False)):
        state = answers[-1].after
        due = collection.sched.today + (state.due - today).days
        states.append((state.wait_days, due, len(answers), state.lapses, card))
        for day, grade, before, after in answers:
            at = int(_noon(day, number).timestamp() * 1000)
            reviews.append((at, card, int(grade), after.wait_days, before.wait_days))

    def write() -> None:
        columns = "type = 2, queue = 2, factor = 2500, ivl = ?, due = ?, reps = ?, lapses = ?"
        collection.db.executemany(f"UPDATE cards SET {columns} WHERE id = ?", states)
        values = "?, ?, 0, ?, ?, ?, 2500, 5000, 1"
        collection.db.executemany(f"INSERT INTO revlog VALUES ({values})", sorted(reviews))

    collection.db.transact(write)
    collection.close()
    return path
