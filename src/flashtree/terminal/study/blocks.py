"""The parts of a study page: question, verdict, answer and grades."""

from collections.abc import Iterable, Mapping
from datetime import date

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from flashtree.replies.expected import Expected
from flashtree.replies.kinds.choices import letter
from flashtree.replies.verdict import Outcome, Verdict
from flashtree.scheduling.model import CardState, Grade
from flashtree.snippets.showing import Showing
from flashtree.store.cards import StoredCard
from flashtree.study.session import Step
from flashtree.terminal.study.screen import key_help
from flashtree.terminal.text import card_text, code_block, plain
from flashtree.wording import counted, when

GRADE_STYLES = {Grade.AGAIN: "red", Grade.HARD: "yellow", Grade.GOOD: "green", Grade.EASY: "cyan"}
VERDICTS = {
    Outcome.RIGHT: ("✓ Right", "green"),
    Outcome.CLOSE: ("≈ Close", "yellow"),
    Outcome.WRONG: ("✗ Wrong", "red"),
}
_GAP = Text()


def standing(card: StoredCard, today: date, cram: bool) -> str:
    if cram:
        return "cram"
    if card.state.last_day == today:
        return "again"
    leech = " · leech" if card.state.is_leech else ""
    return f"box {card.state.box}{leech}" if card.state.box else "new"


def question(showing: Showing) -> list[RenderableType]:
    parts = [card_text(showing.question)]
    if showing.code:
        parts += _GAP, code_block(showing.code)
    if showing.expected and showing.expected.options:
        parts += _GAP, _choices(showing.expected, range(len(showing.expected.options)))
    return parts


def _choices(expected: Expected, numbers: Iterable[int]) -> RenderableType:
    from rich.table import Table

    table = Table.grid(padding=(0, 1))
    table.add_column(style="bold cyan")
    table.add_column(overflow="fold")
    for number in numbers:
        table.add_row(f"{letter(number)})", card_text(expected.options[number]))
    return table


def hint(showing: Showing) -> RenderableType:
    return aside(Text("Hint", "bold yellow"), card_text("\n\n".join(showing.hints)))


def aside(*parts: RenderableType) -> RenderableType:
    return Padding(Group(*parts), (0, 3), expand=False)


def verdict(expected: Expected, reply: str, judged: Verdict | None) -> list[RenderableType]:
    """How the reply fared, and the right one. There is no verdict if the learner gave up."""
    parts: list[RenderableType] = []
    if judged:
        label, style = VERDICTS[judged.outcome]
        value = f" = {judged.read_as}" if judged.read_as else ""
        parts.append(Text.assemble((label, f"bold {style}"), "  ", plain(reply + value)))
        if judged.note:
            parts.append(plain(judged.note, style))
        if judged.mistake:
            parts.append(card_text(judged.mistake.advice))
    if expected.options:
        parts += _GAP, _choices(expected, expected.accepted_options)
    elif (right := expected.model_reply()) != reply or not judged:
        parts += _GAP, Text.assemble("Answer: ", plain(right, "bold"))
    return parts if judged else parts[1:]


def answer(showing: Showing, verdict: list[RenderableType]) -> list[RenderableType]:
    """The card's own answer and notes, below the verdict, if they add to it."""
    expected, parts = showing.expected, list(verdict)
    told = (expected.model_reply(), *expected.options) if expected else ()
    for text in ("" if showing.answer.strip() in told else showing.answer, showing.notes):
        if text.strip():
            parts += [_GAP, card_text(text)] if parts else [card_text(text)]
    return parts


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
