"""A plan that is said to be on course gets there: real sessions run on random libraries."""

from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from flashtree.decks.library import Library
from flashtree.scheduling.model import Grade, Plan, Rules
from flashtree.scheduling.retention import recall_chance
from flashtree.store import workload
from flashtree.store.index import DeckIndex
from flashtree.store.plans import save_plan
from flashtree.store.progress import Progress
from flashtree.store.sync import sync
from flashtree.study.goals import divide_library
from flashtree.study.prospects import prospects
from flashtree.study.queue import Selection
from flashtree.study.session import Answer, Session

START = datetime(2030, 1, 1, 12, tzinfo=UTC)
DECKS = ("a", "b")
EVERYTHING = Selection()


def deck_text(name, draws):
    lines, size = [], draws.randint(10, 60)
    cloze_share, need_share = draws.choice([0, 0.3]), draws.choice([0, 0.8])
    for number in range(size):
        keys = [f"id: c{number}", f"tags: [{draws.choice('xy')}]"]
        if draws.random() < cloze_share:
            blanks = " ".join(f"{{{{c{n}::w{n}}}}}" for n in range(1, draws.randint(2, 12)))
            keys.append(f"cloze: '{name} {number} {blanks}'")
        else:
            keys.append(f"question: {name} {number}, answer: A, reverse: {draws.random() < 0.2}")
        if number and draws.random() < need_share:
            may_loop = draws.random() < 0.02
            need = draws.randrange(size if may_loop else number)
            keys.append(f"needs: [{'a/' if name == 'b' and need < 10 else ''}c{need}]")
        lines.append(f"- {{{', '.join(keys)}}}\n")
    return "".join(lines)


@contextmanager
def random_library(folder, draws):
    for name in DECKS:
        (folder / f"{name}.yaml").write_text(deck_text(name, draws))
    library = Library([folder], False, folder)
    with closing(Progress(Path(":memory:"))) as progress:
        with closing(DeckIndex(folder / "index.db")) as index:
            sync(progress, index, library.files(), library)
        progress.focus(library.files())
        progress.set_library(library)
        yield progress


def study(progress, rules, moment, draws, selection=EVERYTHING):
    """All that one day offers, at the usual costs. It checks what follows each miss, too."""
    while (session := Session(progress, rules, lambda: moment, selection)).queue:
        while card := session.current():
            box, last_day, wait_days, *_ = card.state
            elapsed = (moment.date() - last_day).days if box else 0
            chance = recall_chance(1 / 9, elapsed, wait_days) if box else 0.75
            seconds = 20 if not box else 10 if elapsed else 0
            is_missed = draws.random() > chance
            session.answer(card, Answer(Grade.AGAIN if is_missed else Grade.GOOD, 1000 * seconds))
            if is_missed and session.current().id == card.id:
                fresh = Session(progress, rules, lambda: moment, selection).queue
                assert selection.new or fresh == [card.id]
        if selection.new:
            return


def outcomes(folder, seed):
    """For each plan on course: what was said, what was left on the day, and each day's minutes."""
    draws = Random(seed)
    rules = Rules(reviews_per_day=draws.choice([10, 30, 200]))
    with random_library(folder, draws) as progress:
        for day in range(draws.choice([0, 1, 3])):
            study(
                progress, rules, START + timedelta(day), draws, Selection(new=draws.randint(9, 99))
            )
        now = START + timedelta(draws.choice([3, 8, 60]))
        scopes = [((), ()), (("a",), ()), (("b",), ()), ((), ("x",))]
        for decks, tags in draws.sample(scopes, draws.randint(1, 2)):
            exam = now.date() + timedelta(draws.choice([1, 2, 5, 9, 14]))
            save_plan(progress.db, Plan(now.date(), exam, 1, decks, tags), now)
        for one in prospects(progress, rules, now.date()):
            tight = one.fewest_minutes
            minutes = draws.choice([None, tight, tight, max(1, tight // 2), 2 * tight])
            save_plan(progress.db, one.plan._replace(minutes=minutes), now)

        said = {one.plan: one for one in prospects(progress, rules, now.date())}
        spent = {plan: [] for plan in said}
        while goals := divide_library(progress, now.date())[0]:
            study(progress, rules, now, draws)
            for _, today, plan, covered, portion in goals:
                spent[plan].append(workload.day_counts(progress.db, portion, today).seconds / 60)
                if today == plan.exam_day - timedelta(1) and said[plan].on_course:
                    is_first = plan == next(iter(said))
                    left = workload.pending(progress.db, covered, today)
                    yield said[plan], left, list(spent[plan]) if is_first else None
            now += timedelta(1)


@pytest.mark.parametrize("seed", range(40))
def test_on_course_means_that_study_gets_there_in_the_time_stated(tmp_path, seed):
    for said, left, minutes in outcomes(tmp_path, seed):
        assert left.unseen == 0
        # Chance may bring a few more misses than a tight plan has room for, or a sibling's turn.
        assert left.overdue <= 0.05 * said.cards
        if minutes:
            assert fmean(minutes) == pytest.approx(fmean(said.minutes), rel=0.25, abs=0.5)
            assert max(minutes) <= (said.plan.minutes or 1e9) + 0.5
