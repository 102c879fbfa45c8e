"""Owns the child processes in which snippets run, so that no snippet can stall or crash us."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple, Self, TypeAlias

from flashtree.errors import FlashtreeError
from flashtree.snippets.faults import CardFault

if TYPE_CHECKING:
    from flashtree.snippets.process.child import Child
    from flashtree.snippets.process.protocol import Outcome, Request

Run: TypeAlias = "Callable[[Request], Outcome]"


class _Slot(NamedTuple):
    """The place of one child. Threads that use different lanes run side by side."""

    full_python: bool
    lane: int = 0


class Runner:
    """A long-lived sandbox worker, and a fresh interpreter for each card in full Python."""

    def __init__(self, python: str | None = None) -> None:
        self._python = python or sys.executable
        self._children: dict[_Slot, Child] = {}
        self._turns: dict[_Slot, threading.Lock] = {}
        self._lock = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Start the sandbox now, so that it loads while the caller does something else."""
        self._child(_Slot(full_python=False))

    @contextmanager
    def session(self, full_python: bool, lane: int = 0) -> Iterator[Run]:
        """Give a function that runs one card, as many times as it takes."""
        from flashtree.snippets.process import protocol
        from flashtree.snippets.process.child import ChildDied

        slot = _Slot(full_python, lane)
        seconds = protocol.FULL_PYTHON_SECONDS if full_python else protocol.SANDBOX_SECONDS

        def attempt(request: Request) -> Outcome:
            try:
                child = self._child(slot)
            except OSError as error:
                cause = f"Cannot start {error.filename or 'Python'}: {error.strerror}."
                fix = " Check `python:` in the config." if full_python else ""
                raise CardFault(request.program.code.line, cause + fix) from None
            return child.run(request, seconds)

        def run(request: Request) -> Outcome:
            try:
                return attempt(request)
            except ChildDied:
                if full_python:
                    raise
            return attempt(request)  # sandboxed code has no effects, so a second try is harmless

        with self._turns.setdefault(slot, threading.Lock()):
            try:
                yield run
            finally:
                if full_python and slot in self._children:
                    self._children[slot].close()

    def _child(self, slot: _Slot) -> Child:
        from flashtree.snippets.process.child import Child

        with self._lock:
            if self._closed:
                raise FlashtreeError("flashtree is closing, and runs no more code.")
            child = self._children.get(slot)
            if child and child.alive:
                return child
            if child:
                child.close()
            if slot.full_python:
                child = Child(self._python, "flashtree.snippets.process.cpython")
            else:
                child = Child(sys.executable, "flashtree.snippets.sandbox.worker")
            self._children[slot] = child
            return child

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._children.values():
                child.close()
