"""A progress bar for long work."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from flashtree.terminal import console

if TYPE_CHECKING:
    from flashtree.exchange.model import Item, Track


@contextmanager
def progress_bar(after_seconds: float = 0) -> "Iterator[Track]":
    """One bar at a time, on a terminal only, which leaves nothing behind."""
    if not console.err.is_interactive:
        yield lambda items, label, total: items
        return
    from rich.progress import Progress

    shown_from = time.monotonic() + after_seconds
    bar = Progress(console=console.err, transient=True, redirect_stdout=False)
    task = bar.add_task("Opening", total=None)

    def show_if_due() -> None:
        if not bar.live.is_started and time.monotonic() >= shown_from:
            bar.start()

    def track(items: "Iterable[Item]", label: str, total: int) -> "Iterable[Item]":
        if not total:
            return
        bar.reset(task, description=label)
        for item in bar.track(items, total, task_id=task):
            show_if_due()
            yield item

    try:
        show_if_due()
        yield track
    finally:
        bar.stop()
