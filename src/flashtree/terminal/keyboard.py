"""Keys and replies: single presses and an editable line in a terminal, lines when piped.

Both methods raise EOFError when the input ends or the terminal goes away.
"""

import os
import select
import signal
import sys
from collections.abc import Iterator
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

    def __init__(self) -> None:
        import termios

        self._termios = termios
        self._fd = sys.stdin.fileno()
        self._usual_mode = termios.tcgetattr(self._fd)
        self._single_keys = False
        # A shell resets the terminal while the program is suspended.
        signal.signal(signal.SIGCONT, lambda *_: self.take() if self._single_keys else None)

    def key(self) -> str:
        while (key := self._byte()) == "\x1b":
            # An arrow or function key: its digits must not pass for a grade.
            while select.select([self._fd], [], [], 0.02)[0] and not _ends_sequence(self._byte()):
                pass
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

        self._single_keys = True
        with suppress(self._termios.error):
            tty.setcbreak(self._fd, self._termios.TCSANOW)

    def give_back(self) -> None:
        self._single_keys = False
        with suppress(self._termios.error):
            self._termios.tcsetattr(self._fd, self._termios.TCSANOW, self._usual_mode)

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
def open_keyboard() -> Iterator[PipedKeyboard]:
    if not is_interactive() or os.name != "posix":
        yield PipedKeyboard()
        return
    keyboard = TerminalKeyboard()
    try:
        keyboard.take()
        yield keyboard
    finally:
        keyboard.give_back()
