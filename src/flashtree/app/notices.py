"""What a command that reads progress must tell the user about the decks and the clock."""

from collections.abc import Iterator, Sequence

from flashtree.app.workspace import Workspace
from flashtree.decks.model import Problem
from flashtree.errors import FlashtreeError, UsageError, suggestion
from flashtree.store.cards import count_suggestions, has_cards, list_cards
from flashtree.store.log import entries_after
from flashtree.store.needs import decks_with_circles
from flashtree.store.plans import coming_plans, missing_decks
from flashtree.wording import counted

NO_CARDS = "There are no cards yet. Start with `flashtree add DECK` or `flashtree import FILE`."
_MOST_ERRORS = 5


def notices(ws: Workspace, most_errors: int = _MOST_ERRORS) -> Iterator[str]:
    errors = [*ws.errors, *_circles(ws)]
    yield from map(str, errors[:most_errors])
    if errors:
        problems = counted(len(errors), "problem")
        yield f"{problems} in the decks, so some cards are left out. See `flashtree check`."
    yield from orphan_notices(ws)
    for plan in coming_plans(ws.progress.db, ws.settings.today):
        for name in missing_decks(ws.progress.db, plan.decks):
            yield (
                f"The plan for {plan.exam_day} names `{name}`, but no deck has that name now. "
                f"Drop it with `flashtree plan {plan.exam_day} --clear`, and plan again."
            )
    if entries_after(ws.progress.db, ws.settings.today):
        yield (
            f"The review log has entries dated after today, {ws.settings.today}. Check the clock. "
            "If it was ahead before, `flashtree progress rewind` takes those entries back."
        )


def _circles(ws: Workspace) -> list[Problem]:
    decks = decks_with_circles(ws.progress.db)
    files = [file for deck, file in ws.progress.files.items() if deck in decks]
    if not files:
        return []
    from flashtree.decks.needs import circle_problems

    return circle_problems({file: ws.deck(file) for file in files}, ws.select(None), ws.deck)


def orphan_notices(ws: Workspace) -> Iterator[str]:
    if suggested := count_suggestions(ws.progress):
        yield (
            f"{counted(suggested, 'studied card')} may have been edited, so the progress waits. "
            "See `flashtree progress orphans`, then `flashtree progress relink --suggested`."
        )
    if ws.new_orphans:
        cards = counted(ws.new_orphans, "studied card")
        yield f"{cards} left the decks. The progress is kept: see `flashtree progress orphans`."


def tell_notices(ws: Workspace) -> None:
    for notice in notices(ws):
        ws.tell(notice)


def has_any_card(ws: Workspace, tags: Sequence[str] = ()) -> bool:
    """Whether there is a card to work on. Raises if a fault or an unknown tag is why not."""
    if has_cards(ws.progress, tags):
        return True
    if ws.errors:
        raise FlashtreeError("\n".join(notices(ws)))
    tell_notices(ws)
    if tags and has_cards(ws.progress):
        known = {tag for card in list_cards(ws.progress) for tag in card.tags}
        raise UsageError(f"No card has the tag '{tags[0]}'.{suggestion(tags[0], known)}")
    return False
