"""From the decks and tags on a command line to exam plans."""

from collections.abc import Sequence
from datetime import date

from flashtree.app.settings import now
from flashtree.app.workspace import Workspace
from flashtree.errors import UsageError
from flashtree.scheduling.model import Plan
from flashtree.store.plans import coming_plans, save_plan


def set_plan(
    ws: Workspace, exam_day: date, decks: Sequence[str], tags: Sequence[str], minutes: int | None
) -> Plan:
    """A plan for the same decks and tags is replaced, and passes on its minutes."""
    db, today = ws.progress.db, ws.settings.today
    plan = Plan(today, exam_day, minutes, _deck_names(ws, decks), _folded(tags))
    for old in coming_plans(db, today):
        if (old.decks, old.tags) == (plan.decks, plan.tags):
            first_day = old.first_day if old.exam_day == exam_day else today
            plan = plan._replace(first_day=first_day, minutes=minutes or old.minutes)
    save_plan(db, plan, now())
    for file in ws.progress.files.values():
        if file.place not in ws.progress.library:
            ws.tell(f"{file.path} is outside the library, so give `flashtree study` that path.")
    return plan


def chosen_plans(
    ws: Workspace, exam_day: date | None, decks: Sequence[str], tags: Sequence[str]
) -> list[Plan]:
    """Those that have the date, decks and tags given. A deck that has gone can still be named."""
    plans = coming_plans(ws.progress.db, ws.settings.today)
    names = {*decks, *_deck_names(ws, decks)}
    chosen = [
        plan
        for plan in plans
        if exam_day in (None, plan.exam_day)
        and (not decks or names & set(plan.decks))
        and set(_folded(tags)) <= set(plan.tags)
    ]
    if plans and not chosen:
        raise UsageError("No plan has that date, deck or tag. `flashtree plan` lists the plans.")
    return chosen


def _deck_names(ws: Workspace, arguments: Sequence[str]) -> tuple[str, ...]:
    """Names mean the same on another machine. A folder's takes in the decks added to it later."""
    library, names = ws.settings.library, set()
    for argument in arguments:
        found = [file.name for file in library.find(argument)]
        folder = argument.rstrip("/") + "/"
        if found and all(name.casefold().startswith(folder.casefold()) for name in found):
            found = [found[0][: len(folder)]]
        names.update(found)
    return tuple(sorted(names))


def _folded(tags: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted({tag.casefold() for tag in tags}))
