"""Runs a snippet as a script would. This module lives in the worker, confined or not."""

import ast
import builtins
import io
import random
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from flashtree.decks.model import Source
from flashtree.snippets.confinement.denials import Denials
from flashtree.snippets.faults import CardFault, Stopped
from flashtree.snippets.process.portable import Unportable, encoded
from flashtree.snippets.process.protocol import (
    CARD_FILE,
    MEMORY_MB,
    OUTPUT_KB,
    Request,
    Result,
    out_of_time,
    parse_code,
    parse_expression,
)
from flashtree.snippets.process.seeding import RANDOM_BITS, Generators, with_seeded_generators


class _OverCap(BaseException):
    """Not an Exception, so that a snippet's own `except` lets it through."""


class _Output(io.TextIOBase):
    """Collects what a snippet prints, up to the cap."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._printed = bytearray()
        self.overflowed = False

    def write(self, text: str) -> int:
        self._printed += text[: OUTPUT_KB * 1024 + 1].encode(errors="replace")
        if len(self._printed) > OUTPUT_KB * 1024:
            del self._printed[OUTPUT_KB * 1024 :]
            self.overflowed = True
            raise _OverCap
        return len(text)

    @property
    def text(self) -> str:
        return self._printed.decode(errors="ignore")


def answer(request: Request, seconds: float, denials: Denials | None) -> dict[str, Any]:
    """The result of a request, or its fault, as data for JSON."""
    run = _Run(request, seconds, denials)
    try:
        with redirect_stdout(run.output), run.faults_at(request.program.code), _alarm(seconds):
            return run.result()._asdict()
    except CardFault as fault:
        stop = [fault.cause, fault.subject] if isinstance(fault, Stopped) else None
        return {"fault": [fault.line, fault.message, run.output.text], "stop": stop}


class _Run:
    def __init__(self, request: Request, seconds: float, denials: Denials | None) -> None:
        self._request, self._seconds, self._denials = request, seconds, denials
        self.output = _Output()

    def result(self) -> Result:
        request, program = self._request, self._request.program
        compared: list[str] = []
        if request.reference_state is not None:
            from flashtree.snippets.process.sklearn_engine import install

            compared = install(request.reference_state)
        names, generators = self._fresh_start()
        printed_by_setup = len(self.output.text)
        with ExitStack() as recording:
            recorder = None
            if request.working and program.mentions("flashtree"):
                from flashtree.tree.working import record

                recorder = recording.enter_context(record())
            self._execute(program.code, names)
            names.setdefault("output", self.output.text[printed_by_setup:])
            for solution in program.solutions:
                self._execute(solution, names)
            values = {each.text: self._evaluate(each, names) for each in [program.expect] if each}
        values |= {source.text: self._evaluate(source, names) for source in program.expressions}
        working = recorder.steps() if recorder else []
        return Result(values, self.output.text, generators.were_used, working, compared)

    def _fresh_start(self) -> tuple[dict[str, Any], Generators]:
        """Seed the generators, and run the setup in an empty namespace."""
        # A real module, because dataclasses and pickle look a class's module up.
        sys.modules["__main__"] = ModuleType("__main__")
        names, program = vars(sys.modules["__main__"]), self._request.program
        generators = Generators(self._request.seed)
        generators.seed_numpy(program)
        names["__builtins__"] = vars(builtins) | {"__import__": generators.quiet_import}
        names[RANDOM_BITS] = random.getrandbits
        if program.setup:
            self._execute(program.setup, names)
        return names, generators

    def _execute(self, source: Source, names: dict[str, Any]) -> None:
        with self.faults_at(source):
            exec(_compiled(source, "exec"), names)

    def _evaluate(self, source: Source, names: dict[str, Any]) -> Any:
        with self.faults_at(source):
            return encoded(eval(_compiled(source, "eval"), names))

    @contextmanager
    def faults_at(self, source: Source) -> Iterator[None]:
        """Turn whatever goes wrong into a fault at the innermost line of the card that ran."""
        try:
            yield
        except CardFault:
            raise
        except BaseException as error:
            raise self._stop(source.line) or self._fault(error, source) from None
        if stop := self._stop(source.line):  # the code caught the error, and went on
            raise stop

    def _stop(self, line: int) -> CardFault | None:
        if self._denials and (denial := self._denials.first):
            return Stopped(denial.line, "", "", "denied", denial.act)
        if self.output.overflowed:
            return CardFault(line, f"The code printed more than {OUTPUT_KB} KB, and was stopped.")
        return None

    def _fault(self, error: BaseException, source: Source) -> CardFault:
        line, trace = source.line, error.__traceback__
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == CARD_FILE else line
            trace = trace.tb_next
        error.__traceback__ = None  # lets go of the frames, which may hold all the memory
        message = f"{type(error).__name__}: {error}".removesuffix(": ")[:2000]
        match error:
            case Unportable():
                return CardFault(line, f"`{source.text}` gives {error}.")
            case _OverCap():
                return Stopped(line, out_of_time(self._seconds), "", "cap")
            case ModuleNotFoundError(name=str(module)):
                return Stopped(line, message, "", "module", module)
            case MemoryError() if self._denials:
                message = f"The code needed more than {MEMORY_MB} MB of memory, and was stopped."
                return Stopped(line, message, "", "cap")
            case PermissionError(filename=file) if self._denials:
                return Stopped(line, "", "", "denied", f"open {file}" if file else "use the system")
            case RuntimeError(args=("can't start new thread",)) if self._denials:
                return Stopped(line, "", "", "denied", "start a thread")
        return CardFault(line, message)


@lru_cache(maxsize=1024)
def _compiled(source: Source, mode: str) -> CodeType:
    tree: ast.Module | ast.Expression
    tree = parse_code(source) if mode == "exec" else parse_expression(source)
    return compile(with_seeded_generators(tree), CARD_FILE, mode)


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Stop the code from inside, which tells its line. flashtree kills a worker that goes on."""

    def interrupt(*_: object) -> None:
        raise _OverCap

    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
