"""The entry point, and the one place where an error becomes a message and an exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence

from flashtree.errors import FlashtreeError

_INTERRUPTED = 130


def main() -> None:
    # The collector would otherwise spend a tenth of start-up scanning freshly imported modules.
    gc.set_threshold(100_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) == signal.SIG_DFL:  # leave as on Ctrl-C, so that clean-ups run
            signal.signal(ending, signal.default_int_handler)
    status = run(sys.argv[1:])
    gc.freeze()  # nor need it scan them on the way out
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
    except OSError as error:
        if not error.filename:  # the trouble may be with standard output, so flush it no more
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        _report(f"{error.filename or 'Could not write'}: {error.strerror or error}.")
        return 1
    return 0


def _dispatch(arguments: Sequence[str]) -> None:
    has_options = any(argument.startswith("-") for argument in arguments)
    if arguments and arguments[0] == "study" and not has_options:
        # The daily command has nothing to parse, and loading the parser would double its start-up.
        from flashtree.cli.studying import study

        study(arguments[1:])
    else:
        from flashtree.cli.app import build_app

        build_app(arguments)(list(arguments), prog_name="flashtree")


def _report(message: str) -> None:
    from flashtree.terminal.console import warn

    try:
        warn(message, "red")
    except OSError:  # the terminal has gone
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
