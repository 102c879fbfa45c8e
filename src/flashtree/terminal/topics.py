"""Topics, and the command to run next."""

from collections.abc import Sequence
from shlex import join

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from flashtree.study.topics import Advice, Topic
from flashtree.terminal.text import one_line, plain
from flashtree.wording import counted

_MOST_TOPICS = 12


def topic_table(topics: Sequence[Topic], target: float) -> RenderableType:
    table = Table(box=None, header_style="dim", padding=(0, 1))
    table.add_column("topic", overflow="fold")
    table.add_column("seen", justify="right", no_wrap=True)
    table.add_column("recalled", justify="right", no_wrap=True)
    has_mistakes = any(topic.mistake for topic in topics[:_MOST_TOPICS])
    if has_mistakes:
        table.add_column("commonest mistake", overflow="fold")
    for topic in topics[:_MOST_TOPICS]:
        recalled, mistake = Text("–"), Text()
        if topic.recalled is not None:
            style = "yellow" if topic.recalled < target else "green"
            recalled = Text(f"{topic.recalled:.0%} of {topic.answers:,}", style)
        if topic.mistake:
            mistake = plain(one_line(topic.mistake.advice) or topic.mistake.mistake, "dim")
            mistake.truncate(80, overflow="ellipsis")
        seen = f"{topic.seen:,}/{topic.cards:,}"
        table.add_row(plain(topic.tag), seen, recalled, *[mistake] * has_mistakes)
    if rest := topics[_MOST_TOPICS:]:
        return Group(table, Text(f" {counted(len(rest), 'more topic')}: see --json.", "dim"))
    return table


def study_command(advice: Advice, arguments: Sequence[str]) -> str:
    """`arguments` name the decks, as the learner did."""
    return join(["flashtree", "study", *arguments, *advice.options])
