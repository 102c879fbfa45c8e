"""Ask the terminal about itself. Its reply comes in among the keys, which must not be lost."""

import os
import re
import select
import sys
import time

typed_ahead = bytearray()  # keys pressed before a reply came, for the keyboard to read first

_ATTRIBUTES = "\x1b[c"  # every terminal replies to this, so it marks the end of the replies
_PATIENCE_SECONDS = 0.5


def query(request: str = "") -> dict[str, list[str]] | None:
    """The fields of each reply, by its last letter: `c` has the device attributes.

    None if this is no time to ask: keys are waiting, which may be meant for another program.
    """
    import termios

    try:
        fd = sys.stdin.fileno()
        if os.tcgetpgrp(fd) != os.getpgrp():
            return None
        usual, mode = termios.tcgetattr(fd), termios.tcgetattr(fd)
        mode[3] &= ~(termios.ECHO | termios.ICANON)
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        termios.tcsetattr(fd, termios.TCSANOW, mode)
        try:
            if select.select([fd], [], [], 0)[0]:
                return None
            sys.stdout.write(request + _ATTRIBUTES)
            sys.stdout.flush()
            return _replies(fd)
        finally:
            termios.tcsetattr(fd, termios.TCSANOW, usual)
    except (OSError, termios.error):
        return {}


def _replies(fd: int) -> dict[str, list[str]]:
    replies: dict[str, list[str]] = {}
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while "c" not in replies and (left := deadline - time.monotonic()) > 0:
        if not (select.select([fd], [], [], left)[0] and (byte := os.read(fd, 1))):
            break
        typed_ahead.extend(byte)
        if reply := re.search(rb"\x1b\[\?([\d;]*)([a-zA-Z])\Z", bytes(typed_ahead)):
            replies[reply[2].decode()] = reply[1].decode().split(";")
            del typed_ahead[reply.start() :]
    return replies
