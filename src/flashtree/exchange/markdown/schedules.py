"""When another tool will next ask a card. Notes keep that, but no past answers."""

import re
from collections.abc import Iterable
from datetime import datetime

from flashtree.exchange.model import Draft
from flashtree.store.history import History
from flashtree.text.cloze import parse_cloze

_UNSEEN = "2000-01-01"  # the plugin's date for a sibling that has not been asked yet
_LONGEST_DAYS = 36_500


def obsidian_schedule(draft: Draft, comment: str) -> Draft:
    """`<!--SR:!date,interval,ease!…-->` has an entry for each way of asking, in order."""
    entries = comment.removeprefix("<!--SR:").removesuffix("-->").strip("! ").split("!")
    variants = ["", "reverse"] if draft.fields.get("reverse") else [""]
    if "cloze" in draft.fields:
        last = max(parse_cloze(str(draft.fields["cloze"])).numbers, default=0)
        variants = [f"c{number + 1}" for number in range(last)]
    schedules = []
    for variant, entry in zip(variants, entries, strict=False):
        due, interval, *_ = *entry.removeprefix("fsrs,").split(","), ""
        if due != _UNSEEN:
            schedules.append((variant, due, interval))
    return _scheduled(draft, schedules)


def logseq_schedule(draft: Draft, properties: dict[str, str]) -> Draft:
    due = properties.get("card-next-schedule", "nil")
    if due == "nil":  # new, or reset
        return draft
    variant = "c1" if "cloze" in draft.fields else ""
    return _scheduled(draft, [(variant, due, properties.get("card-last-interval", "0"))])


def _scheduled(draft: Draft, schedules: Iterable[tuple[str, str, str]]) -> Draft:
    histories, doubts = [], list(draft.doubts)
    for variant, due, interval in schedules:
        try:
            if not re.match(r"2\d{3}-", due):
                raise ValueError(due)
            day = datetime.fromisoformat(due).astimezone().date()
            days = min(max(round(float(interval)), 0), _LONGEST_DAYS)  # Logseq's -1 is a miss
            histories.append(History(variant, (), days, day, lapses=0, suspended=False))
        except (ValueError, OverflowError):
            doubts.append("its schedule cannot be read, so it starts as new")
    return draft._replace(histories=tuple(histories), doubts=doubts)
