"""`flashtree stats`."""

from datetime import timedelta

from flashtree.app.notices import tell_notices
from flashtree.cli.options import DeckArguments, JsonOption, LibraryOption, naming
from flashtree.study.statistics import BoxCounts, Counts, Statistics, statistics
from flashtree.terminal.console import print_json
from flashtree.terminal.plans import forecast_json
from flashtree.terminal.stats import print_statistics
from flashtree.terminal.workspace import open_workspace, require_cards


def command(
    decks: DeckArguments = None, json: JsonOption = False, library: LibraryOption = None
) -> None:
    """Show how each topic is going, what to run next, the boxes and the coming load."""
    with open_workspace(library) as ws:
        progress = ws.sync(ws.select(decks))
        if not json and not require_cards(ws):
            return
        tell_notices(ws)
        stats = statistics(progress, ws.index, ws.settings.rules, ws.settings.today)
    next_command = stats.advice.command(naming(decks, None, library))
    if json:
        print_json({**_as_json(stats), "next": next_command})
    else:
        print_statistics(stats, next_command)


def _as_json(stats: Statistics) -> dict[str, object]:
    days = (stats.today + timedelta(days) for days in range(len(stats.forecast)))
    return {
        "today": stats.today.isoformat(),
        **_with_share(stats.total),
        "reviews": sum(stats.calendar.values()),
        "streak": stats.streak,
        "longest_streak": stats.longest_streak,
        "factor": stats.factor,
        "pace": stats.factor,  # its name in the first release
        "minutes_per_day": stats.minutes_per_day,
        **forecast_json(stats.recall),
        "topics": [
            {**topic._asdict(), "mistake": topic.mistake and topic.mistake._asdict()}
            for topic in stats.topics
        ],
        "boxes": [_with_share(box) for box in stats.boxes],
        "forecast": {day.isoformat(): due for day, due in zip(days, stats.forecast, strict=True)},
        "calendar": {day.isoformat(): answers for day, answers in stats.calendar.items()},
        "hardest": [card._asdict() for card in stats.hardest],
        "mistakes": [mistake._asdict() for mistake in stats.mistakes],
        "decks": [{"deck": name, **_with_share(deck)} for name, deck in stats.decks.items()],
    }


def _with_share(counts: Counts | BoxCounts) -> dict[str, object]:
    return {**counts._asdict(), "retention": counts.retention.share}
