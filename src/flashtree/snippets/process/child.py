"""A child process that runs snippets, seen from the parent."""

import contextlib
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from flashtree.snippets.faults import CardFault
from flashtree.snippets.process.protocol import Outcome, Request

_BOOT = Path(__file__).with_name("boot.py")
_START_SECONDS = 60
_TICK_SECONDS = 0.1
# A set of strings keeps its order from run to run, and numpy starts no threads.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class ChildDied(CardFault):
    """The process ended without a reply, and not because its time was up."""


class Child:
    def __init__(self, python: str, module: str) -> None:
        self._python = python
        self._process = subprocess.Popen(
            [python, _BOOT, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # out of reach of Ctrl-C, and killable as a group
        )
        self._deadline = math.inf
        self._timed_out = False
        self._closed = threading.Event()
        self._closing = threading.Lock()
        threading.Thread(target=self._watch_the_clock, daemon=True).start()

    @property
    def alive(self) -> bool:
        return not self._closed.is_set() and self._process.poll() is None

    def run(self, request: Request, seconds: float) -> Outcome:
        line = request.program.code.line
        trouble = f"{self._python} could not run the code. It must be Python 3.11 or later."
        try:
            self._send(request)
            reply = self._receive(_START_SECONDS)
            if reply is None:  # it has loaded what it needs, and the snippet's own time starts
                trouble = "The process that ran the code died. It may have run out of memory."
                reply = self._receive(seconds)
        except BaseException as error:  # Ctrl-C too: a late reply must not pass for the next one
            self.close()
            if not isinstance(error, Exception):
                raise
            if self._timed_out:
                trouble = f"The code ran for more than {seconds:g} seconds, and was stopped."
                raise CardFault(line, trouble) from None
            raise ChildDied(line, trouble) from None
        finally:
            self._deadline = math.inf
        if isinstance(reply, Outcome):
            return reply
        raise reply

    def _send(self, request: Request) -> None:
        assert self._process.stdin
        self._deadline = time.monotonic() + _START_SECONDS
        self._process.stdin.write(pickle.dumps(request, protocol=5))
        self._process.stdin.flush()

    def _receive(self, seconds: float) -> Any:
        assert self._process.stdout
        self._deadline = time.monotonic() + seconds
        return pickle.load(self._process.stdout)

    def _watch_the_clock(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            if time.monotonic() > self._deadline:
                self._timed_out = True
                self.close()

    def close(self) -> None:
        """Kill the child and all that it started. Any thread may call this, at any time."""
        assert self._process.stdin and self._process.stdout
        with self._closing:
            if self._closed.is_set():
                return
            self._closed.set()
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            self._process.stdout.close()
            with contextlib.suppress(OSError):
                self._process.stdin.close()
