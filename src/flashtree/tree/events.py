"""Telling a listener what the engine is asked to do, and how far a long fit has come."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_listener: ContextVar[Callable[[object], None] | None] = ContextVar("listener", default=None)
_reporter: ContextVar[Callable[[float], None] | None] = ContextVar("reporter", default=None)


def listening(listener: Callable[[object], None] | None) -> AbstractContextManager[None]:
    """Within the block, hand each event to `listener`, or with None to nobody."""
    return _holding(_listener, listener)


def tell(event: object) -> None:
    if listener := _listener.get():
        listener(event)


def reporting(reporter: Callable[[float], None]) -> AbstractContextManager[None]:
    """Within the block, each fit calls `reporter` with the share of it that is done, up to 1."""
    return _holding(_reporter, reporter)


def report(done: float) -> None:
    if reporter := _reporter.get():
        reporter(done)


@contextmanager
def _holding(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
