"""Recall on the day of an exam. flashtree's side runs real sessions on a real database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fsrs.scheduler import DEFAULT_PARAMETERS

from benchmarks.scheduling.learners import Learner
from benchmarks.scheduling.schedulers import START, Fsrs
from benchmarks.scheduling.simulation import LIMITS, Card, draw_cards
from flashtree.decks.library import Library
from flashtree.scheduling.model import Grade, Plan
from flashtree.store.index import DeckIndex
from flashtree.store.plans import save_plan
from flashtree.store.progress import Progress
from flashtree.store.sync import sync
from flashtree.study.prospects import prospects
from flashtree.study.queue import Selection
from flashtree.study.session import Answer, Session

NOON = START + timedelta(hours=12)


class Exam(NamedTuple):
    cards: int
    days: int
    minutes: int  # the learner stops when these are used up, whatever is left


class Readiness(NamedTuple):
    recall: float  # on the day, an unseen card counting 0
    minutes: float  # a day, as really spent
    minutes_foretold: float = 0  # by `plan`, on the first day


EXAMS = (Exam(300, 21, 15), Exam(600, 21, 20), Exam(1200, 90, 20), Exam(2000, 90, 25))


def with_flashtree(
    learner: Learner, exam: Exam, seed: int, planned: bool, skipped_share: float = 0
) -> Readiness:
    cards, rng, foretold = draw_cards(learner, exam.cards, seed), Random(f"skips {seed}"), 0
    with library_of(exam.cards) as progress:
        if planned:
            today = NOON.date()
            save_plan(progress.db, Plan(today, today + timedelta(exam.days), exam.minutes), NOON)
            foretold = prospects(progress, LIMITS, today)[0].fewest_minutes
        for day in range(exam.days):
            if rng.random() >= skipped_share:
                _study(progress, cards, day, 60 * exam.minutes)
    return _readiness(cards, exam)._replace(minutes_foretold=foretold)


def with_fsrs(
    learner: Learner, exam: Exam, seed: int, new_per_day: int, retention: float = 0.9
) -> Readiness:
    """With its default weights. Reviews come before new cards."""
    cards, scheduler = draw_cards(learner, exam.cards, seed), Fsrs(DEFAULT_PARAMETERS, retention)
    for day in range(exam.days):
        due = [card for card in cards if card.history and card.last_day + card.wait_days <= day]
        due.sort(key=lambda card: (card.last_day - day) / card.wait_days)
        new, seconds = [card for card in cards if not card.history], 0
        for card in due + new[:new_per_day]:
            if seconds < 60 * exam.minutes:
                card.wait_days = scheduler.wait_after(card.number, card.answer(day), day)
                seconds += card.last_seconds
    return _readiness(cards, exam)


def _study(progress: Progress, cards: list[Card], day: int, seconds: float) -> None:
    """Session after session, until flashtree offers nothing more or the time is up."""
    now = NOON + timedelta(day)
    while seconds > 0 and (session := Session(progress, LIMITS, lambda: now, Selection())).queue:
        while seconds > 0 and (stored := session.current()):
            card = cards[stored.position]
            if card.history and card.last_day == day:  # the repeat, which the miss has paid for
                session.answer(stored, Answer(Grade.GOOD))
            else:
                session.answer(stored, Answer(card.answer(day), 1000 * card.last_seconds))
                seconds -= card.last_seconds


def _readiness(cards: list[Card], exam: Exam) -> Readiness:
    recall = fmean(card.recall(exam.days) for card in cards)
    return Readiness(recall, sum(card.seconds for card in cards) / 60 / exam.days)


@contextmanager
def library_of(cards: int) -> Iterator[Progress]:
    with TemporaryDirectory() as name, closing(Progress(Path(":memory:"))) as progress:
        folder = Path(name)
        text = "".join(
            f"- {{id: c{number}, question: q{number}, answer: a}}\n" for number in range(cards)
        )
        (folder / "exam.yaml").write_text(text)
        library = Library([folder], False, folder)
        with closing(DeckIndex(folder / "index.db")) as index:
            sync(progress, index, library.files(), library)
        progress.focus(library.files())
        progress.set_library(library)
        yield progress
