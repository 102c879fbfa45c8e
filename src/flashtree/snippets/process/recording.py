"""Recording the engine's working, without loading the engine for a snippet that does not use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def recorded(wanted: bool) -> Iterator[list[Any]]:
    """Give a list that, after the block, holds the steps that the engine took inside it."""
    steps: list[Any] = []
    if not wanted:
        yield steps
        return
    from flashtree.tree.working import record

    with record() as recorder:
        yield steps
    steps += recorder.steps()
