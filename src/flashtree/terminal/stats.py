"""Statistics as pictures. Each reads without colour too."""

import math
import re
from collections.abc import Iterator, Sequence
from datetime import timedelta

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from flashtree.study.statistics import RETENTION_DAYS, Retention, Statistics
from flashtree.study.topics import CommonMistake
from flashtree.terminal.console import out, say
from flashtree.terminal.plans import recall_line, title
from flashtree.terminal.text import one_line, plain
from flashtree.wording import counted

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SHADES = "·░▒▓█"
_CHART_ROWS = 5
_MOST_TOPICS = 12
_FEWEST_WEEKS = 6  # of the calendar, so that a month is named
_CELLS_BESIDE_BAR = 42
_WEEKDAYS = ("Mon", "", "Wed", "", "Fri", "", "Sun")


def print_statistics(stats: Statistics, next_command: str) -> None:
    out.print(_headline(stats))
    if stats.topics:
        out.print(Text(), _topics(stats), sep="\n")
    say(f"\n{stats.advice.reason}:")
    say(f"  {next_command}\n", "bold")
    for line in _prospects(stats):
        out.print(plain(line))
    out.print(_details(stats, out.width))


def _prospects(stats: Statistics) -> Iterator[str]:
    for prospect in stats.plans:
        standing = "On course" if prospect.on_course else "Not on course: see `flashtree plan`"
        yield f"{title(prospect.plan, stats.today)}. {standing}."
    if stats.total.new < stats.total.cards:
        yield recall_line(stats.recall, "Today", "cards")
    minutes = counted(max(1, round(stats.minutes_per_day)), "minute")
    scaling = f" Waits are scaled by a factor of {stats.factor:g}." if stats.factor != 1 else ""
    yield f"Expect about {minutes} a day.{scaling}"


def _details(stats: Statistics, width: int) -> RenderableType:
    above = {topic.mistake for topic in stats.topics[:_MOST_TOPICS]} - {None}
    mistakes = [mistake for mistake in stats.mistakes if mistake not in above]
    sections: list[tuple[str, RenderableType | None]] = [
        (
            f"Boxes, with the reviews recalled in the last {RETENTION_DAYS} days",
            _boxes(stats, width),
        ),
        ("The coming month", _forecast(stats, width)),
        ("Reviews", _calendar(stats, width) if stats.calendar else None),
        (
            "Hardest cards, to practise with study --cram KEY",
            _hardest(stats) if stats.hardest else None,
        ),
        (
            "Other mistakes" if above else "Commonest mistakes",
            _mistakes(mistakes) if mistakes else None,
        ),
        ("Decks", _decks(stats)),
    ]
    parts: list[RenderableType] = []
    for heading, section in sections:
        if section:
            parts += Text(), Text(heading, "bold"), section
    return Group(*parts)


def _headline(stats: Statistics) -> Text:
    total = stats.total
    facts = {
        "new": total.new,
        "due": total.due,
        "mature": total.mature,
        "suspended": total.suspended,
    }
    rest = "".join(
        f" · {count:,} {name}" for name, count in facts.items() if count or name == "due"
    )
    return Text.assemble((counted(total.cards, "card"), "bold"), rest)


def _table(*headers: str, text_columns: Sequence[int] = (0,)) -> Table:
    table = Table(box=None, header_style="dim", padding=(0, 1))
    for number, header in enumerate(headers):
        is_text = number in text_columns
        table.add_column(
            header, justify="left" if is_text else "right", overflow="fold", no_wrap=not is_text
        )
    return table


def _share(retention: Retention) -> str:
    return "–" if retention.share is None else f"{retention.share:.0%}"


def _topics(stats: Statistics) -> RenderableType:
    topics, rest = stats.topics[:_MOST_TOPICS], stats.topics[_MOST_TOPICS:]
    has_mistakes = any(topic.mistake for topic in topics)
    table = _table(
        "topic", "seen", "recalled", *["commonest mistake"] * has_mistakes, text_columns=(0, 3)
    )
    first_with: dict[CommonMistake, str] = {}
    for topic in topics:
        recalled = Text("–")
        if topic.recalled is not None:
            style = "yellow" if topic.recalled < stats.target else "green"
            recalled = Text(f"{topic.recalled:.0%} of {topic.answers:,}", style)
        mistake = Text()
        if topic.mistake:
            tag = first_with.setdefault(topic.mistake, topic.tag)
            mistake = (
                _explained(topic.mistake) if tag == topic.tag else plain(f"as for {tag}", "dim")
            )
        mistake.truncate(80, overflow="ellipsis")
        seen = f"{topic.seen:,}/{topic.cards:,}"
        table.add_row(plain(topic.tag), seen, recalled, *[mistake] * has_mistakes)
    if rest:
        return Group(
            table, Text(f" {counted(len(rest), 'more topic')}, stronger or not begun.", "dim")
        )
    return table


def _explained(mistake: CommonMistake) -> Text:
    return plain(one_line(mistake.advice) or mistake.mistake, "dim")


def _boxes(stats: Statistics, width: int) -> Table:
    table = _table("box", "wait", "cards", "", "recalled", text_columns=(3,))
    fullest = max(box.cards for box in stats.boxes) or 1
    cells = max(4, min(width - _CELLS_BESIDE_BAR, 50))
    for box in stats.boxes:
        bar = Text("█" * math.ceil(cells * box.cards / fullest), "cyan")
        recalled = _share(box.retention) + (
            f" of {box.retention.answers:,}" if box.retention.answers else ""
        )
        table.add_row(str(box.number), f"{box.wait_days}d", f"{box.cards:,}", bar, recalled)
    return table


def _forecast(stats: Statistics, width: int) -> Text:
    busiest = max(stats.forecast)
    if not busiest:
        return Text(" No reviews are due.", "dim")
    margin = len(f" {busiest:,} ")
    day_cells = max(1, min(3, (width - margin - 1) // len(stats.forecast)))
    lines = []
    for row in reversed(range(_CHART_ROWS)):
        heights = (math.ceil(8 * _CHART_ROWS * load / busiest) - 8 * row for load in stats.forecast)
        bars = "".join(
            (_EIGHTHS[max(0, min(8, h))] * max(1, day_cells - 1)).ljust(day_cells) for h in heights
        )
        label = f" {busiest:,} " if row == _CHART_ROWS - 1 else " " * margin
        lines.append(Text.assemble((label + "│", "dim"), (bars.rstrip(), "cyan")))
    weeks = "".join(label.ljust(7 * day_cells) for label in ("today", "+7", "+14", "+21", "+28"))
    lines.append(Text(" " * (margin + 1) + weeks.rstrip(), "dim"))
    reviews = counted(sum(stats.forecast), "review")
    lines.append(Text(f" {reviews} due, {stats.forecast[1]:,} of them tomorrow."))
    return Text("\n").join(lines)


def _calendar(stats: Statistics, width: int) -> Text:
    this_week = stats.today - timedelta(stats.today.weekday())
    studied = 1 + math.ceil((this_week - min(stats.calendar)).days / 7)
    weeks = max(1, min(53, (width - 6) // 2, max(studied, _FEWEST_WEEKS)))
    first = this_week - timedelta(7 * (weeks - 1))
    busiest = max((count for day, count in stats.calendar.items() if day >= first), default=1)
    months = ""
    for week in range(weeks - 1):
        if (monday := first + timedelta(7 * week)).day <= 7:
            months = months.ljust(2 * week) + f"{monday:%b}"
    lines = [Text(" " * 5 + months, "dim")]
    for weekday, name in enumerate(_WEEKDAYS):
        line = Text.assemble((f" {name:4}", "dim"))
        for day in (first + timedelta(7 * week + weekday) for week in range(weeks)):
            if day <= stats.today:
                shade = math.ceil((len(_SHADES) - 1) * stats.calendar.get(day, 0) / busiest)
                line.append(_SHADES[shade] + " ", "green" if shade else "dim")
        lines.append(line)
    answers = counted(sum(stats.calendar.values()), "answer")
    streak = f"{counted(stats.streak, 'day')} (longest {stats.longest_streak:,})"
    lines.append(Text(f" Streak: {streak}. {answers} in all."))
    return Text("\n").join(lines)


def _hardest(stats: Statistics) -> Table:
    table = _table("missed", "card", text_columns=(1,))
    for card in stats.hardest:
        question = plain(one_line(card.question), "dim")
        if end := re.search(r"\w\? ", question.plain):  # a table or a tree may follow, flattened
            question = question[: end.end() - 1]
        question.truncate(100, overflow="ellipsis")
        name = Text.assemble(
            plain(card.key), (" leech" if card.leech else "", "bold red"), "\n", question
        )
        table.add_row("once" if card.missed_days == 1 else f"on {card.missed_days:,} days", name)
    return table


def _mistakes(mistakes: Sequence[CommonMistake]) -> Table:
    table = _table("times", "card", text_columns=(1,))
    for mistake in mistakes:
        table.add_row(
            f"{mistake.times:,}", Text.assemble(plain(mistake.key), "\n", _explained(mistake))
        )
    return table


def _decks(stats: Statistics) -> Table:
    table = _table("deck", "cards", "new", "due", "mature", "recalled")
    for name, deck in stats.decks.items():
        counts = (f"{count:,}" for count in (deck.cards, deck.new, deck.due, deck.mature))
        table.add_row(plain(name), *counts, _share(deck.retention))
    return table
