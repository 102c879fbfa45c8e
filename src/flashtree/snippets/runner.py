"""Owns the child processes in which snippets run, so that no snippet can stall or crash us."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self, TypeAlias

from flashtree.errors import FlashtreeError
from flashtree.snippets.faults import CardFault

if TYPE_CHECKING:
    from flashtree.snippets.child import Child
    from flashtree.snippets.protocol import Outcome, Request

Run: TypeAlias = "Callable[[Request], Outcome]"

_SANDBOX = "flashtree.snippets.sandbox.worker"
_FULL_PYTHON = "flashtree.snippets.cpython"


class Runner:
    """One long-lived sandbox worker, and a fresh interpreter for each card in full Python."""

    def __init__(self, python: str | None = None) -> None:
        self._python = python or sys.executable
        self._children: dict[str, Child] = {}
        self._closed = False
        self._children_lock = threading.Lock()
        self._turn = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Start the sandbox now, so that it loads while the caller does something else."""
        self._child(_SANDBOX)

    @contextmanager
    def session(self, full_python: bool) -> Iterator[Run]:
        """Give a function that runs one card, as many times as it takes."""
        from flashtree.snippets import protocol

        module = _FULL_PYTHON if full_python else _SANDBOX
        seconds = protocol.FULL_PYTHON_SECONDS if full_python else protocol.SANDBOX_SECONDS

        def run(request: Request) -> Outcome:
            try:
                child = self._child(module)
            except OSError as error:
                cause = f"Cannot start {error.filename or 'Python'}: {error.strerror}."
                mend = " Check `python:` in the config." if full_python else ""
                raise CardFault(request.program.code.line, cause + mend) from None
            return child.run(request, seconds)

        with self._turn:
            try:
                yield run
            finally:
                if full_python and module in self._children:
                    self._children[module].close()

    def _child(self, module: str) -> Child:
        from flashtree.snippets.child import Child

        with self._children_lock:
            if self._closed:
                raise FlashtreeError("flashtree is closing, and runs no more code.")
            child = self._children.get(module)
            if child and child.alive:
                return child
            if child:
                child.close()
            python = self._python if module == _FULL_PYTHON else sys.executable
            self._children[module] = Child(python, module)
            return self._children[module]

    def close(self) -> None:
        with self._children_lock:
            self._closed = True
            for child in self._children.values():
                child.close()
