"""Exam plans, and whether each is on course."""

from collections.abc import Iterator, Sequence
from datetime import date

from flashtree.scheduling.model import Plan
from flashtree.scheduling.plans import final_days_start
from flashtree.scheduling.retention import FORECAST_MARGIN
from flashtree.study.prospects import Prospect
from flashtree.terminal.console import say
from flashtree.wording import counted, when


def print_prospects(prospects: Sequence[Prospect], today: date) -> None:
    for number, prospect in enumerate(prospects):
        say("\n" * bool(number) + title(prospect.plan, today), "bold")
        for line in _facts(prospect, today) if prospect.cards else ():
            say(line)
        say(standing(prospect), "green" if prospect.on_course else "yellow")


def subject(plan: Plan) -> str:
    decks = ", ".join(plan.decks) or "all decks"
    return f"{decks}, tagged {' or '.join(plan.tags)}" if plan.tags else decks


def title(plan: Plan, today: date) -> str:
    return f"Exam on {plan.exam_day}, {when(plan.exam_day, today)}: {subject(plan)}"


def about(recall: float) -> str:
    return f"about {recall:.0%} (±{100 * FORECAST_MARGIN:.0f})"


def standing(prospect: Prospect) -> str:
    if not prospect.cards:
        return "It has no cards. `--clear` drops it."
    if not prospect.fits:
        return (
            f"It does not fit in {counted(prospect.plan.minutes or 0, 'minute')} a day. "
            f"It would with --minutes {prospect.minutes_per_day}, a later date, or fewer decks "
            "or tags. Until then, new cards come first and some reviews wait."
        )
    if prospect.is_late:
        return "Behind: every card should have been seen by now. The unseen ones come first."
    return "On course. `flashtree study` follows the plan."


def _facts(prospect: Prospect, today: date) -> Iterator[str]:
    plan, unseen = prospect.plan, prospect.unseen
    new = f"{unseen:,} unseen: {prospect.new_per_day:,} new a day" if unseen else "all seen"
    yield f"{counted(prospect.cards, 'card')}, {new}."
    have = f", of your {plan.minutes:,}" if plan.minutes else ""
    yield f"It needs about {counted(prospect.minutes_per_day, 'minute')} a day{have}."
    start = max(today, final_days_start(plan))
    yield f"From {'today' if start == today else start}, cards that are not due yet come up too."
    if prospect.recall is not None:
        seen = counted(prospect.cards - unseen, "card")
        yield f"If you stopped now, you would recall {about(prospect.recall)} of the {seen} seen."
