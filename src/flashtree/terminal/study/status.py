"""The lines around a card: its header, the keys and grades on offer, and what became of it."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from flashtree.scheduling.model import CardState, Grade
from flashtree.store.cards import StoredCard
from flashtree.study.session import Step
from flashtree.terminal.study.blocks import GRADE_STYLES
from flashtree.terminal.text import plain
from flashtree.wording import counted, when


class Header(NamedTuple):
    """The deck and the card's standing on the left, progress through the queue on the right."""

    deck: str
    standing: str
    done: int
    total: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = options.max_width
        cells = min(16, width // 5)
        filled = cells * self.done // self.total
        bar = Text.assemble(
            ("━" * filled, "cyan"),
            ("─" * (cells - filled), "dim"),
            f" {self.done + 1}/{self.total}",
        )
        name = plain(self.deck, "bold")
        name.truncate(max(4, width - len(bar) - len(self.standing) - 6), overflow="ellipsis")
        left = Text.assemble(" ", name, (f" · {self.standing}", "dim"))
        yield Text.assemble(left, " " * max(1, width - left.cell_len - len(bar) - 1), bar)


class KeyLine(NamedTuple):
    """Keys and what they do, wrapped between one key and the next.

    With `more`, they take one line: it stands in for those left out, before the last.
    """

    keys: Sequence[Text]
    more: Text | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        *first, last = shown = self.keys
        while self.more and len(first) > 1 and sum(map(len, shown)) > options.max_width:
            first.pop()
            shown = [*first, self.more, last]
        lines = [Text()]
        for key in shown:
            if len(lines[-1]) + len(key) > options.max_width:
                lines.append(Text())
            lines[-1].append(key)
        yield Text("\n").join(lines)


def labelled_key(key: str, label: str, colour: str = "") -> Text:
    return Text.assemble(" ", (key, f"bold {colour}"), " ", (label, colour or "dim"), " ")


def standing(card: StoredCard, today: date, cram: bool) -> str:
    if cram:
        return "cram"
    if card.is_corrected:
        return "corrected"
    if card.state.last_day == today:
        return "again"
    leech = " · leech" if card.state.is_leech else ""
    return f"box {card.state.box}{leech}" if card.state.box else "new"


def grades(outcomes: Mapping[Grade, CardState], before: CardState) -> KeyLine:
    """Each grade with the wait that it gives, where it changes the schedule at all."""
    keys = []
    for grade, after in outcomes.items():
        wait = f" {after.wait_days}d" if after != before else ""
        keys.append(labelled_key(str(grade.value), grade.name.title() + wait, GRADE_STYLES[grade]))
    return KeyLine(keys)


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
