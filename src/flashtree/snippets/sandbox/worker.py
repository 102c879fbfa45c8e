"""Runs snippets in the sandbox. This module lives in the worker process, beside the engine."""

import os
import signal
import string
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic_monty import (
    ExternalModule,
    Monty,
    MontyError,
    MontyRuntimeError,
    MontySession,
    MontySyntaxError,
    ResourceLimits,
)

from flashtree.snippets.faults import CardFault
from flashtree.snippets.process.portable import Opaque, portable
from flashtree.snippets.process.protocol import MEMORY_MB, Outcome, Output, Request
from flashtree.snippets.process.recording import recorded
from flashtree.snippets.process.seeding import Generators
from flashtree.snippets.sandbox.scripts import MARK, Script, Scripts, scripts_for

if TYPE_CHECKING:
    from flashtree.snippets.sandbox.bridge import Bridge

_MEMORY = MEMORY_MB * 2**20
# Time is the parent's to watch: the sandbox's own clock stops while the engine works.
_LIMITS = ResourceLimits(max_memory=_MEMORY, max_suspensions=10**9)
_GAPS = (AttributeError, ImportError, NotImplementedError, TypeError)
_STRING = ExternalModule(
    {name: text for name in string.__all__ if isinstance(text := getattr(string, name), str)}
)
_FULL_PYTHON_HINT = "If it works in CPython, give the card `python: full`."

# The pool would search the whole import path for this at every call to the engine.
sys.modules["opentelemetry.context"] = None  # type: ignore[assignment]
_pool = Monty(max_processes=1).__enter__()  # ends with this process


def prepare(request: Request) -> Callable[[], Outcome]:
    try:
        uses_engine = scripts_for(request.program, request.working).uses_engine
    except (RecursionError, SyntaxError, ValueError):
        message = "The sandbox cannot read this code. " + _FULL_PYTHON_HINT
        raise CardFault(request.program.code.line, message) from None
    return partial(_run, request, _bridge(request.reference_state) if uses_engine else None)


def _bridge(reference_state: int | None) -> "Bridge":
    from flashtree.snippets.sandbox.bridge import Bridge

    if reference_state is None:
        return Bridge({})
    from flashtree.snippets.process.sklearn_engine import stand_ins

    return Bridge(stand_ins(reference_state))


def _run(request: Request, bridge: "Bridge | None") -> Outcome:
    scripts = scripts_for(request.program, request.working)
    modules = {"string": _STRING} if "string" in scripts.words else {}
    if bridge:
        modules["flashtree"] = bridge.package(scripts.words)
    checkout = _pool.checkout(
        limits=_LIMITS,
        assert_message_annotations=False,
        os_policy={"random_start": {"seed": request.seed}},
        external_modules=modules,
    )
    with checkout as session, _memory_cap():
        try:
            names = bridge.services() if bridge else {}
            return _execute(request, scripts, _Feeder(session, names, request.program.code.line))
        except MemoryError:
            raise _memory_fault(request.program.code.line) from None


def _execute(request: Request, scripts: Scripts, feeder: "_Feeder") -> Outcome:
    program = request.program
    engine_generators = Generators(request.seed)
    feeder.feed(scripts.setup)
    printed_by_setup = len(feeder.output.text)
    with recorded(request.working and scripts.uses_engine) as working:
        feeder.feed(scripts.code)
        feeder.names["output"] = feeder.output.text[printed_by_setup:]
        feeder.feed(scripts.expect)
    results, has_drawn = feeder.feed(scripts.expressions)
    if has_drawn and engine_generators.were_used:
        raise CardFault(
            program.code.line,
            "In the sandbox the engine cannot share the code's random numbers. "
            "Give it a seed: random_state=random.randrange(1000).",
        )
    values = {
        source.text: portable(result, source, _unmarked)
        for source, result in zip(program.evaluated, results, strict=True)
    }
    return Outcome(values, feeder.output.text, has_drawn or engine_generators.were_used, working)


def _unmarked(value: Any) -> Any:
    """Open the tuple in which the prelude sends an object together with its `str`."""
    if not (isinstance(value, tuple) and len(value) == 3 and value[0] == MARK):
        return value
    _, original, text = value
    from_engine = type(original).__module__.startswith("flashtree")
    return original if from_engine or isinstance(original, Decimal) else Opaque(str(text))


class _Feeder:
    """Feeds scripts to one session, and turns its errors into faults at deck lines."""

    def __init__(self, session: MontySession, names: dict[str, Any], code_line: int) -> None:
        self.output = Output()
        self.names = names  # for those that the scripts leave undefined
        self._session = session
        self._pid = session.worker_pid
        self._code_line = code_line
        self._scripts: dict[str, Script] = {}  # by the file name that tracebacks give

    def feed(self, script: Script) -> Any:
        if not script.text:
            return None
        self._scripts[f"<python-input-{len(self._scripts)}>"] = script
        try:
            result = self._session.feed_run(
                script.text, print_callback=self._print, external_lookup=self.names
            )
        except MontyError as error:
            fault = self._fault(error)
        else:
            if not self.output.overflowed:
                return result
            fault = self.output.overflow_fault(self._code_line)
        raise CardFault(fault.line, fault.message, self.output.text)

    def _print(self, _stream: str, text: str) -> None:
        self.output.add(text)
        if self.output.overflowed and self._pid:
            # An error raised here would not stop the code. The pool starts another sandbox.
            os.kill(self._pid, signal.SIGTERM)
            self._pid = None

    def _fault(self, error: MontyError) -> CardFault:
        line, cause = self._line_of(error), error.exception()
        if self.output.overflowed:
            return self.output.overflow_fault(line)
        if isinstance(cause, MemoryError):
            return _memory_fault(line)
        says_little = type(cause) in (Exception, NotImplementedError)
        message = str(cause if says_little else error)[:2000].rstrip(".: ")
        hint = f" {_FULL_PYTHON_HINT}" if isinstance(cause, _GAPS) else ""
        return CardFault(line, f"{message}.{hint}")

    def _line_of(self, error: MontyError) -> int:
        traced = isinstance(error, MontyRuntimeError | MontySyntaxError)
        for frame in reversed(error.traceback() if traced else []):  # type: ignore[attr-defined]
            script = self._scripts.get(frame.filename)
            if script and (starts := [line for line in script.deck_lines if line <= frame.line]):
                return script.deck_lines[max(starts)]
        return self._code_line


def _memory_fault(line: int) -> CardFault:
    return CardFault(line, f"The code needed more than {MEMORY_MB} MB of memory, and was stopped.")


@contextmanager
def _memory_cap() -> Iterator[None]:
    """Hold the engine's work, which happens in this process, to the cap."""
    if sys.platform != "linux":
        yield
        return
    import resource

    in_use = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    cap = in_use + _MEMORY if soft == resource.RLIM_INFINITY else min(soft, in_use + _MEMORY)
    resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
