"""Starts the fork server, with an environment to suit its mode, and gets workers from it."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any
from weakref import WeakSet

if TYPE_CHECKING:
    from flashtree.snippets.process.handles import Worker
    from flashtree.snippets.process.protocol import Order

_BOOT = Path(__file__).absolute().with_name("boot.py")
# A set of strings keeps its order from run to run, and numpy starts no threads.
_ALWAYS = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
_IN_THE_SANDBOX = {
    **dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT"), "1"),
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "agg",
    "PYTHONUTF8": "1",
}
_NEEDED_TO_START = ("PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT")

_Ends = tuple[IO[bytes], IO[bytes], Callable[[], None]]  # requests, replies, and how to kill


class Launcher:
    def __init__(self, python: str, confined: bool, modules: Sequence[str]) -> None:
        self._command = [python, "-P", str(_BOOT), "sandbox" if confined else "full"]
        self._command += [" ".join(modules), *(_package_folders() if confined else ())]
        self._confined = confined
        self._workers: WeakSet[Worker] = WeakSet()
        self._spare: Worker | None = None
        self._asked_for: set[str] = set()  # the modules that the server has been told of
        self._lock = threading.Lock()
        self._server = None
        if hasattr(os, "fork"):
            self._control, theirs = socket.socketpair()
            with theirs:
                self._server = self._start(theirs, subprocess.DEVNULL)

    def _start(self, stdin: Any, stdout: int) -> "subprocess.Popen[bytes]":
        needed = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
        return subprocess.Popen(
            self._command,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            cwd=_BOOT.anchor if self._confined else None,
            env={**(needed | _IN_THE_SANDBOX if self._confined else os.environ), **_ALWAYS},
            start_new_session=True,  # away from the terminal, and from Ctrl-C
        )

    @property
    def alive(self) -> bool:
        return not self._server or self._server.poll() is None

    def worker(self, order: "Order") -> "Worker":
        """One is always started ahead. It serves unless the server has more to load first."""
        with self._lock:
            if self._spare and not self._asked_for.issuperset(order.imports):
                self._spare.close()
                self._spare = None
            self._asked_for.update(order.imports)
            worker = self._spare or self._new_worker(order.imports)
            worker.send(order)
            self._spare = self._new_worker(())
        return worker

    def _new_worker(self, modules: Sequence[str]) -> "Worker":
        from flashtree.snippets.process.handles import Worker

        worker = Worker(*(self._forked(modules) if self._server else self._spawned()))
        self._workers.add(worker)
        return worker

    def _forked(self, modules: Sequence[str]) -> _Ends:
        (channel, theirs), (lifeline, their_line) = socket.socketpair(), socket.socketpair()
        names = " ".join(modules).encode()
        with theirs, their_line, suppress(OSError):  # a dead server gives a dead worker
            descriptors = [theirs.fileno(), their_line.fileno()]
            socket.send_fds(self._control, [len(names).to_bytes(4)], descriptors)
            self._control.sendall(names)

        def kill() -> None:
            lifeline.close()
            channel.shutdown(socket.SHUT_RDWR)

        with channel:  # it stays open until both files are closed
            return channel.makefile("wb"), channel.makefile("rb"), kill

    def _spawned(self) -> _Ends:
        """A fresh interpreter, on a system without `fork`."""
        process = self._start(subprocess.PIPE, subprocess.PIPE)
        assert process.stdin and process.stdout

        def kill() -> None:
            process.kill()
            process.wait()

        return process.stdin, process.stdout, kill

    def close(self) -> None:
        with self._lock:
            for worker in self._workers:
                worker.kill()
            if self._spare:
                self._spare.close()
            if self._server:
                self._control.close()  # it kills its workers, and ends
                threading.Thread(target=self._server.wait, daemon=True).start()


def _package_folders() -> list[str]:
    paths = (Path(entry).absolute() for entry in sys.path)
    return [str(path) for path in paths if path.name in ("site-packages", "dist-packages")]
