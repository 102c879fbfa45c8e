"""Keys and replies: single presses and an editable line in a terminal, lines when piped.

Both methods raise EOFError when the input ends or the terminal goes away.
"""

import os
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from flashtree.terminal.console import is_interactive

_END_OF_INPUT = ("", "\x04")


class PipedKeyboard:
    def key(self) -> str:
        return self._line().strip().removeprefix(":").lower()

    def reply(self, prompt: str) -> str:
        return self._line()

    @contextmanager
    def released(self) -> Iterator[None]:
        """Let another program, or an ordinary prompt, have the terminal."""
        yield

    def _line(self) -> str:
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        return line.rstrip("\r\n").removeprefix("\ufeff")


class TerminalKeyboard(PipedKeyboard):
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

    def key(self) -> str:
        self._recover()
        try:
            while (key := self._byte()) == "\x1b":
                # An arrow or function key: its digits must not pass for a grade.
                while self._has_input() and not _ends_sequence(self._byte()):
                    pass
        finally:
            self._is_waiting = False
        return key.strip().lower()

    def reply(self, prompt: str) -> str:
        with suppress(ImportError):
            import readline  # noqa: F401 (importing it gives `input` line editing)

        with self.released():
            return input(prompt)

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

    def _on_disturbance(self, *_: object) -> None:
        """The window was resized, or a shell had the terminal while the program was suspended."""
        self._is_disturbed = True
        if self._is_waiting:
            self._recover()

    def _recover(self) -> None:
        self._is_waiting = False
        while self._is_disturbed:
            self._is_disturbed = False
            self.take()
            self._redraw()
        self._is_waiting = True

    def _has_input(self) -> bool:
        return bool(select.select([self._fd], [], [], 0.02)[0])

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
def open_keyboard(redraw: Callable[[], None]) -> Iterator[PipedKeyboard]:
    if not is_interactive() or os.name != "posix":
        yield PipedKeyboard()
        return
    keyboard = TerminalKeyboard(redraw)
    try:
        keyboard.take()
        yield keyboard
    finally:
        keyboard.give_back()
