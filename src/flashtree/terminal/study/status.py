"""The lines around a card: its standing, the grades on offer, and what became of it."""

from collections.abc import Mapping
from datetime import date

from rich.text import Text

from flashtree.scheduling.model import CardState, Grade
from flashtree.store.cards import StoredCard
from flashtree.study.session import Step
from flashtree.terminal.study.blocks import GRADE_STYLES
from flashtree.terminal.study.screen import key_help
from flashtree.terminal.text import plain
from flashtree.wording import counted, when


def standing(card: StoredCard, today: date, cram: bool) -> str:
    if cram:
        return "cram"
    if card.state.last_day == today:
        return "again"
    leech = " · leech" if card.state.is_leech else ""
    return f"box {card.state.box}{leech}" if card.state.box else "new"


def grades(outcomes: Mapping[Grade, CardState], before: CardState, width: int) -> Text:
    """Each grade with the wait that it gives, where it changes the schedule at all."""
    keys = [
        (str(grade.value), grade.name.title() + (f" {after.wait_days}d" if after != before else ""))
        for grade, after in outcomes.items()
    ]
    return key_help(keys, width, [GRADE_STYLES[grade] for grade in outcomes])


def result(step: Step, today: date) -> Text:
    """What became of a card."""
    if not (step.answer and step.after):
        done = "Skipped" if step.action == "skip" else f"Suspended {step.card.key}"
        return plain(f" {done}", "dim")
    grade, after = step.answer.grade, step.after
    facts = ["asked again shortly"] if grade == Grade.AGAIN else []
    if after.due and step.entry:
        facts.append(f"box {after.box}, due {when(after.due, today)}")
    if after.is_leech and after.lapses > step.card.state.lapses:
        facts.append(f"a leech, with {counted(after.lapses, 'lapse')}: reword or suspend it")
    return Text.assemble(
        " ", (grade.name.title(), GRADE_STYLES[grade]), *((f" · {f}", "dim") for f in facts)
    )
