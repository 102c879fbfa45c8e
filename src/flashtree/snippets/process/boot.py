"""The script that a snippet's child process runs: `python boot.py MODULE`.

It answers each request on standard input with MODULE's `prepare`. Run as a script, Python leaves
the current folder off the import path, so a stray `random.py` there changes nothing.
"""

import importlib
import importlib.util
import os
import pickle
import select
import signal
import sys
from pathlib import Path
from typing import BinaryIO


def die_with_parent() -> None:
    """Fork a watchdog that kills this process group once the parent's end of the pipe closes.

    A thread would not do: it cannot run while a snippet is stuck inside a C function.
    """
    if sys.platform != "win32" and os.fork() == 0:
        os.close(1)
        hang_up = select.poll()
        hang_up.register(0, select.POLLHUP)
        hang_up.poll()
        os.killpg(0, signal.SIGKILL)


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes out of the reach of `input()` and of libraries that write to descriptor 1."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return requests, replies


def load_flashtree() -> None:
    """Make this package importable, without lending its neighbours to another interpreter."""
    here = Path(__file__).resolve().parent
    sys.path[:] = [folder for folder in sys.path if folder != str(here)]
    package = here.parents[1] / "__init__.py"
    spec = importlib.util.spec_from_file_location("flashtree", package)
    assert spec and spec.loader
    sys.modules["flashtree"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["flashtree"])


def serve(module_name: str) -> None:
    die_with_parent()
    requests, replies = take_pipes()
    load_flashtree()
    from flashtree.snippets.faults import CardFault

    def reply(message: object) -> None:
        replies.write(pickle.dumps(message, protocol=5))
        replies.flush()

    module = importlib.import_module(module_name)
    while True:
        request = pickle.load(requests)
        try:
            run = module.prepare(request)
            reply(None)  # the snippet's time starts here, after our own imports
            reply(run())
        except CardFault as fault:
            reply(fault)
        except Exception as error:  # standard error leads nowhere, so say it here
            reply(CardFault(request.program.code.line, f"The code could not be run: {error!r}"))


if __name__ == "__main__":
    serve(sys.argv.pop())
