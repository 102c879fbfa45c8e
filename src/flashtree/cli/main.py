"""The entry point, and the one place where an error becomes a message and an exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from flashtree.errors import FlashtreeError

_INTERRUPTED = 130


def main() -> None:
    # The collector would otherwise spend a tenth of start-up scanning freshly imported modules.
    gc.set_threshold(100_000)
    sys.stdin = sys.stdin or io.StringIO()  # None if the shell closed it
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) == signal.SIG_DFL:  # leave as on Ctrl-C, so that clean-ups run
            signal.signal(ending, signal.default_int_handler)
    status = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # the reader has gone, and Python would try once more as it leaves
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # spares the collector a last scan of everything
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    try:
        try:
            _dispatch(arguments)
        finally:
            sys.stdout.flush()
    except SystemExit as leaving:
        # Typer turns a closed pipe into status 1, but a reader that has had enough is no fault.
        return 0 if isinstance(leaving.__context__, BrokenPipeError) else int(leaving.code or 0)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except FlashtreeError as error:
        _report(str(error))
        return error.exit_status
    except MemoryError:
        _report("flashtree ran out of memory. Nothing is lost. If a deck is very large, split it.")
        return 1
    except BrokenPipeError:
        return 0
    except OSError as error:
        _report(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
        return 1
    return 0


def _dispatch(arguments: Sequence[str]) -> None:
    has_options = any(argument.startswith("-") for argument in arguments)
    if arguments and arguments[0] == "study" and not has_options:
        # The daily command has nothing to parse, and loading the parser would double its start-up.
        from flashtree.terminal.study.start import study

        study(arguments[1:])
    else:
        from flashtree.cli.app import build_app

        build_app(arguments)(list(arguments), prog_name="flashtree")


def _report(message: str) -> None:
    from flashtree.terminal.console import warn

    with suppress(OSError):  # the terminal may have gone
        warn(message, "red")
