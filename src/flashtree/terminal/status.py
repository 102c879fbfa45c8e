"""`flashtree` alone: where the learner stands, on one screen."""

from collections.abc import Iterator, Sequence
from datetime import date

from rich.text import Text

from flashtree.app.notices import NO_CARDS, has_any_card, notices
from flashtree.study.reports import mix_of
from flashtree.study.status import CourseStatus, PlanStatus, Status, status
from flashtree.terminal.console import out, rows_of, say
from flashtree.terminal.plans import subject
from flashtree.terminal.text import SCREEN_ROWS, at_most, clipped, plain
from flashtree.terminal.workspace import open_workspace
from flashtree.wording import counted, when

_LABEL_CELLS = 9
_HELP = "`flashtree --help` lists the commands."


def print_status(arguments: Sequence[str] = ()) -> None:
    """`arguments` name the library, as the learner did."""
    with open_workspace() as ws:
        progress, settings = ws.sync(ws.select(None)), ws.settings
        if not has_any_card(ws):
            say(f"{NO_CARDS}\n{_HELP}")
            return
        now = status(progress, ws.index, settings.library, settings.rules, settings.today)
        remarks = _wrapped("\n".join(notices(ws, most_errors=0)), "yellow")
    _draw(now, remarks, f"  {now.advice.command(arguments)}")


def _draw(now: Status, remarks: list[Text], command: str) -> None:
    """The remarks and the plans, which may be any number, share the rows that the rest leaves."""
    welcome = [Text("Welcome to flashtree.", "bold"), Text()] if now.is_new else []
    today = _section("Today", list(_today(now)))
    below = [
        *_section("Course", [line for course in now.courses for line in _course(course)]),
        *_section("Weakest", list(_weakest(now))),
        Text(f"{now.advice.reason}:"),
    ]
    hints = [Text(), *_wrapped("\n".join(_hints(now)), "dim")]
    room = SCREEN_ROWS - len(welcome + today + below + hints) - rows_of(command)
    if remarks:
        remarks = [*at_most(remarks, room // 2, "lines: see `flashtree stats --all`"), Text()]
    plans = [_plan(plan, now.today) for plan in now.plans]
    exams = _section("Exam", at_most(plans, room - len(remarks) - 1, "plans"))
    lines = welcome + remarks + today + exams + below
    out.print(*(clipped(line, out.width) for line in lines), sep="\n")
    say(command, "bold")
    out.print(*hints, sep="\n")


def _hints(now: Status) -> Iterator[str]:
    if now.plans:
        yield "`flashtree plan` says whether you are on course."
    elif now.is_new:
        yield "`flashtree add DECK` or `flashtree import FILE` adds cards."
    yield _HELP


def _wrapped(text: str, style: str) -> list[Text]:
    return list(plain(text, style).wrap(out, out.width)) if text else []


def _section(label: str, lines: Sequence[Text]) -> list[Text]:
    """With the label beside its first line, and a blank line below. Without lines, nothing."""
    rows = []
    for line in lines:
        rows.append(Text.assemble((label.ljust(_LABEL_CELLS), "bold cyan"), line))
        label = ""
    return [*rows, Text()] if rows else []


def _today(now: Status) -> Iterator[Text]:
    queue, ahead = now.queue, now.ahead
    if queue.order:
        yield Text(
            mix_of(len(queue.reviews) + len(queue.retries), len(queue.new), len(queue.early))
        )
    else:
        yield Text("The day's limit is reached." if queue.backlog else "Nothing is due.")
    if queue.backlog:
        yield Text(f"{queue.backlog:,} more due beyond the day's limit", "yellow")
    if ahead and ahead.next_day:
        mix = mix_of(ahead.next_reviews, ahead.next_new)
        yield Text(f"Next: {mix} {when(ahead.next_day, now.today)}")


def _plan(standing: PlanStatus, today: date) -> Text:
    plan, unseen, is_late = standing
    line = Text(f"{plan.exam_day}, {when(plan.exam_day, today)}")
    if is_late:
        line.append(f", behind with {unseen:,} unseen", "yellow")
    elif unseen:
        line.append(f", {unseen:,} unseen")
    return line + plain(f": {subject(plan)}")


def _course(course: CourseStatus) -> Iterator[Text]:
    lessons = counted(course.lessons, "lesson")
    if course.waits:
        yield plain(f"{course.name}: {lessons}, not begun")
        yield plain(f"`flashtree study {course.name}` begins it", "dim")
        return
    if course.met:
        standing, coming = f"{course.name}: lesson {course.met} of {course.lessons}", "next"
    else:
        standing, coming = f"{course.name}: {lessons}", "first"
    line = f"{standing}; {coming}: {course.next_lesson}" if course.next_lesson else standing
    yield from plain(line).wrap(out, max(1, out.width - _LABEL_CELLS))[:2]


def _weakest(now: Status) -> Iterator[Text]:
    days = f" in {now.recall_days} days" if now.recall_days > 1 else " today"
    for topic in now.weakest:
        share = f"{topic.recalled:.0%} of {topic.answers:,} recalled"
        yield Text.assemble(clipped(plain(topic.tag), out.width // 3), f": {share}", (days, "dim"))
        days = ""
