"""Keys and replies: single presses and an editable line in a terminal, lines when piped.

`key` and `reply` raise EOFError when the input ends or the terminal goes away.
"""

import os
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Protocol, TypeVar

from flashtree.terminal.console import is_interactive

_Result = TypeVar("_Result")
_END_OF_INPUT = ("", "\x04")
# Python handles a signal that came just before a wait began only once another interrupts that
# wait. A timer sends one this often, so that a resize or Ctrl-C right after a key still acts.
_NUDGE_SECONDS = 0.25
_SEQUENCE_GAP_SECONDS = 0.02  # the bytes of one key press come closer together than this


class Keyboard(Protocol):
    def key(self) -> str: ...
    def reply(self, prompt: str) -> str: ...
    def released(self) -> AbstractContextManager[None]:
        """Let another program, or an ordinary prompt, have the terminal."""


class _PipedKeyboard:
    def key(self) -> str:
        return self.reply("").strip().removeprefix(":").lower()

    def reply(self, prompt: str) -> str:
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        return line.rstrip("\r\n").removeprefix("\ufeff")

    def released(self) -> AbstractContextManager[None]:
        return nullcontext()


class _Disturbed(Exception):
    """The window was resized, or a shell had the terminal while the program was suspended."""


class _TerminalKeyboard:
    """Keys are not echoed between reads either, and those typed ahead are kept."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        import termios

        self._termios = termios
        self._fd = sys.stdin.fileno()
        self._usual_mode = termios.tcgetattr(self._fd)
        self._redraw = redraw
        self._is_waiting = self._is_disturbed = False
        for disturbance in (signal.SIGWINCH, signal.SIGCONT):
            signal.signal(disturbance, self._on_disturbance)
        signal.signal(signal.SIGALRM, lambda *_: None)

    def key(self) -> str:
        self._patiently(lambda: select.select([self._fd], [], []))
        if (key := self._byte()) != "\x1b":
            return key.strip().lower()
        # An arrow or function key: its digits must not pass for a grade.
        while self._has_more() and not _ends_sequence(self._byte()):
            pass
        return self.key()

    def reply(self, prompt: str) -> str:
        try:
            import readline
        except ImportError:  # Python can be built without it
            with self.released():
                return input(prompt)
        typed = ""

        def read_line() -> str:
            nonlocal typed
            readline.set_startup_hook(lambda: readline.insert_text(typed))
            try:
                with self.released():
                    return input(prompt)
            finally:
                typed = readline.get_line_buffer()
                readline.set_startup_hook(None)

        return self._patiently(read_line)

    @contextmanager
    def released(self) -> Iterator[None]:
        self.give_back()
        try:
            yield
        finally:
            self.take()

    def take(self) -> None:
        import tty

        with suppress(self._termios.error):
            tty.setcbreak(self._fd, self._termios.TCSANOW)

    def give_back(self) -> None:
        with suppress(self._termios.error):
            self._termios.tcsetattr(self._fd, self._termios.TCSANOW, self._usual_mode)

    def _patiently(self, wait: Callable[[], _Result]) -> _Result:
        """Wait for input, drawing the page afresh after each disturbance."""
        while True:
            with suppress(_Disturbed):
                self._is_waiting = True
                try:
                    signal.setitimer(signal.ITIMER_REAL, _NUDGE_SECONDS, _NUDGE_SECONDS)
                    if not self._is_disturbed:
                        return wait()
                finally:
                    self._is_waiting = False
                    signal.setitimer(signal.ITIMER_REAL, 0)
            self._is_disturbed = False
            self.take()
            self._redraw()

    def _on_disturbance(self, *_: object) -> None:
        self._is_disturbed = True
        if self._is_waiting:
            self._is_waiting = False
            raise _Disturbed

    def _has_more(self) -> bool:
        return bool(select.select([self._fd], [], [], _SEQUENCE_GAP_SECONDS)[0])

    def _byte(self) -> str:
        try:
            key = os.read(self._fd, 1).decode("latin-1")
        except OSError:
            key = ""
        if key in _END_OF_INPUT:
            raise EOFError
        return key


def _ends_sequence(character: str) -> bool:
    return character not in "[O" and "@" <= character <= "~"


@contextmanager
def open_keyboard(redraw: Callable[[], None]) -> Iterator[Keyboard]:
    if not is_interactive() or os.name != "posix":
        yield _PipedKeyboard()
        return
    keyboard = _TerminalKeyboard(redraw)
    try:
        keyboard.take()
        yield keyboard
    finally:
        keyboard.give_back()
