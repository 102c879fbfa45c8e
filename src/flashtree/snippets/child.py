"""A child process that runs snippets, seen from the parent."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

from flashtree.snippets.faults import CardFault
from flashtree.snippets.protocol import Outcome, Request

_BOOT = Path(__file__).with_name("boot.py")
_START_SECONDS = 60
# A set of strings keeps its order from run to run; numpy starts no threads.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class Child:
    def __init__(self, python: str, module: str) -> None:
        self._python = python
        self._timed_out = False
        self._killing = threading.Lock()
        self._process = subprocess.Popen(
            [python, _BOOT, module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # out of reach of Ctrl-C, and killable as a group
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, request: Request, seconds: float) -> Outcome:
        line = request.program.code.line
        try:
            reply = self._exchange(request, _START_SECONDS)
        except (OSError, EOFError, ValueError, pickle.PickleError):
            message = f"{self._python} could not run the code. It must be Python 3.11 or later."
            raise CardFault(line, message) from None
        try:
            reply = reply or self._exchange(None, seconds)
        except (OSError, EOFError, ValueError, pickle.PickleError):
            overran = f"The code ran for more than {seconds:g} seconds, and was stopped."
            crashed = "The process that ran the code died. It may have run out of memory."
            raise CardFault(line, overran if self._timed_out else crashed) from None
        if isinstance(reply, CardFault):
            raise reply
        assert reply
        return reply

    def _exchange(self, request: Request | None, seconds: float) -> Outcome | CardFault | None:
        assert self._process.stdin and self._process.stdout
        alarm = threading.Timer(seconds, self._time_out)
        alarm.daemon = True
        alarm.start()
        try:
            if request:
                self._process.stdin.write(pickle.dumps(request, protocol=5))
                self._process.stdin.flush()
            reply: Outcome | CardFault | None = pickle.load(self._process.stdout)
        except BaseException:  # Ctrl-C too: a late reply must not pass for the next card's
            self.close()
            raise
        finally:
            alarm.cancel()
        return reply

    def _time_out(self) -> None:
        self._timed_out = True
        self.close()

    def close(self) -> None:
        """Kill the child and all that it started. Any thread may call this, at any time."""
        assert self._process.stdin and self._process.stdout
        with self._killing:
            if self._process.stdout.closed:
                return
            with contextlib.suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            self._process.stdout.close()
            with contextlib.suppress(OSError):
                self._process.stdin.close()
