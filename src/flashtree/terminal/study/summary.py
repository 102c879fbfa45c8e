"""What a session says as it opens and as it closes."""

from collections.abc import Sequence
from datetime import date

from rich.text import Text

from flashtree.scheduling.model import Grade
from flashtree.study.outlook import Outlook
from flashtree.study.queue import Queue, Selection
from flashtree.study.session import Step
from flashtree.terminal.study.blocks import GRADE_STYLES
from flashtree.wording import counted, when


def opening(queue: Queue, cram: bool) -> Text:
    if cram:
        return Text(
            f" Cramming {counted(len(queue.reviews), 'card')}. The schedule stays as it is.", "dim"
        )
    due = _mix(len(queue.reviews) + len(queue.retries), len(queue.new))
    early = f"{counted(len(queue.early), 'card')} not due yet" if queue.early else ""
    line = f" Today: {', then '.join(filter(None, (due, early)))}."
    if queue.exam_day:
        line += f" The exam is on {queue.exam_day}."
    if queue.overdue:
        reviews = counted(queue.overdue, "review is", "reviews are")
        line += f"\n After {counted(queue.days_away, 'day')} away, {reviews} overdue."
        if queue.planned_new:
            line += " The plan's new cards follow them."
    if queue.backlog:
        others = "other new cards" if queue.planned_new else "new cards"
        paused = f", so {others} are paused" if queue.new_paused else ""
        line += f"\n {queue.backlog:,} more due beyond the day's limit{paused}."
    return Text(line, "dim")


def tally(steps: Sequence[Step]) -> list[Text]:
    answers = [
        ((step.card.id, step.is_draw and number), step.answer)
        for number, step in enumerate(steps)
        if step.answer
    ]
    if not answers:
        return []
    first_grades = list({card: answer.grade for card, answer in reversed(answers)}.values())
    passed = sum(grade != Grade.AGAIN for grade in first_grades)
    minutes, seconds = divmod(round(sum(answer.duration_ms for _, answer in answers) / 1000), 60)
    spent = f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
    counts = (
        Text(f"{grade.name.title()} {first_grades.count(grade)}", GRADE_STYLES[grade])
        for grade in Grade
        if grade in first_grades
    )
    noun = "draw" if steps[0].is_draw else "card"
    studied = f"Studied {counted(len(first_grades), noun)} in {spent}"
    return [
        Text.assemble((studied, "bold"), f", {passed / len(first_grades):.0%} at the first try."),
        Text(" · ").join(counts),
    ]


def what_next(outlook: Outlook, today: date, studied: bool) -> list[Text]:
    lines = []
    if outlook.unpractised is not None:
        return _after_cram(outlook.unpractised, outlook.left_today, studied)
    if outlook.left_today:
        lines.append(Text(f"{counted(outlook.left_today, 'card')} left for today."))
    elif not studied:
        done = "The day's limit is reached." if outlook.backlog else "Nothing is due."
        lines.append(Text(done, "bold"))
    if outlook.backlog:
        lines.append(Text(f"{outlook.backlog:,} more due beyond the day's limit."))
    if day := outlook.next_day:
        mix = _mix(outlook.next_reviews, outlook.next_new)
        lines.append(Text(f"Next: {mix} {when(day, today)} ({day})."))
    elif not (outlook.left_today or outlook.waiting or outlook.on_request or outlook.stuck):
        lines.append(
            Text("No other card is scheduled. See `flashtree list` and `progress resume`.")
        )
    if outlook.siblings:
        cards = counted(outlook.siblings, "other blank or side", "other blanks or sides")
        lines.append(Text(f"{cards} of today's cards must wait for another day."))
    if outlook.on_request:
        lines.append(Text(f"{counted(outlook.on_request, 'new card')} to come in all."))
        more = f"flashtree study --new {min(outlook.on_request, 10)}"
        lines.append(Text.assemble(("For more today: ", "dim"), more))
    elif outlook.waiting:
        cards = counted(outlook.waiting, "new card")
        lines.append(Text(f"{cards} will open up as you pass earlier ones."))
    if outlook.stuck:
        cards = counted(outlook.stuck, "new card")
        lines.append(Text(f"{cards} cannot open: see `flashtree check` for the circle of needs."))
    if outlook.course:
        command = f"flashtree study {outlook.course}"
        lines.append(Text.assemble(("To begin a built-in course: ", "dim"), command))
    if outlook.next_day and not outlook.left_today:
        lines.append(Text.assemble(("To practise anyway: ", "dim"), "flashtree study --cram"))
    return lines


def nothing_to_cram(selection: Selection) -> list[Text]:
    if selection.weak and selection.only != set():
        return [Text("No card is weak: each one missed lately has had three passes since.")]
    return [Text("No card matches, or those that do are suspended.")]


def _after_cram(unpractised: int, left_today: int, studied: bool) -> list[Text]:
    lines = [] if studied else [Text("Nothing was practised.", "bold")]
    if unpractised:
        lines.append(Text(f"{counted(unpractised, 'card')} left to practise."))
    lines.append(Text("The schedule is as it was."))
    if left_today:
        lines.append(Text(f"`flashtree study` has {counted(left_today, 'card')} for today."))
    return lines


def _mix(reviews: int, new: int) -> str:
    parts = ((reviews, "review"), (new, "new card"))
    return " and ".join(counted(count, noun) for count, noun in parts if count)
