"""Runs a trusted snippet in full Python. This module lives in the child process."""

import ast
import builtins
import io
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from flashtree.decks.model import Source
from flashtree.snippets.faults import CardFault
from flashtree.snippets.process.portable import portable
from flashtree.snippets.process.protocol import (
    Outcome,
    Output,
    Request,
    parse_code,
    parse_expression,
)
from flashtree.snippets.process.recording import recorded
from flashtree.snippets.process.seeding import RANDOM_BITS, Generators, with_seeded_generators

_FILE = "<card>"


class _Overflow(BaseException):
    """Not an Exception, so that a snippet's own `except` lets it through."""


class _Stdout(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, output: Output) -> None:
        self._output = output

    def write(self, text: str) -> int:
        self._output.add(text)
        if self._output.overflowed:
            raise _Overflow
        return len(text)


def prepare(request: Request) -> Callable[[], Outcome]:
    return partial(_run, request)


def _run(request: Request) -> Outcome:
    output = Output()
    try:
        with redirect_stdout(_Stdout(output)), _faults_at(request.program.code, output):
            return _execute(request, output)
    except CardFault as fault:
        raise CardFault(fault.line, fault.message, output.text) from None


def _execute(request: Request, output: Output) -> Outcome:
    program = request.program
    # A real module, because dataclasses and pickle look a class's module up.
    sys.modules["__main__"] = ModuleType("__main__")
    names = vars(sys.modules["__main__"])

    def execute(source: Source) -> None:
        with _faults_at(source, output):
            exec(_compiled(parse_code(source), "exec"), names)

    def evaluate(source: Source) -> Any:
        with _faults_at(source, output):
            return portable(eval(_compiled(parse_expression(source), "eval"), names), source)

    if request.reference_state is not None:
        from flashtree.snippets.process.sklearn_engine import install

        install(request.reference_state)
    generators = Generators(request.seed)
    generators.seed_numpy(program)
    names["__builtins__"] = vars(builtins) | {"__import__": generators.quiet_import}
    names[RANDOM_BITS] = random.getrandbits
    if program.setup:
        execute(program.setup)
    printed_by_setup = len(output.text)
    with recorded(request.working and program.mentions("flashtree")) as working:
        execute(program.code)
        names.setdefault("output", output.text[printed_by_setup:])
        values = {program.expect.text: evaluate(program.expect)} if program.expect else {}
    values |= {source.text: evaluate(source) for source in program.expressions}
    return Outcome(values, output.text, generators.were_used, working)


def _compiled(tree: ast.Module | ast.Expression, mode: str) -> CodeType:
    return compile(with_seeded_generators(tree), _FILE, mode)


@contextmanager
def _faults_at(source: Source, output: Output) -> Iterator[None]:
    """Turn whatever goes wrong into a fault at the innermost line of the card that was running."""
    try:
        yield
    except CardFault:
        raise
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == _FILE and frame.lineno]
        line = lines[-1] if lines else source.line
        if output.overflowed:
            raise output.overflow_fault(line) from None
        raise CardFault(line, _describe(error)) from None
    if output.overflowed:
        raise output.overflow_fault(source.line)


def _describe(error: BaseException) -> str:
    message = f"{type(error).__name__}: {error}".removesuffix(": ")[:2000]
    if isinstance(error, ModuleNotFoundError):
        return (
            f"{message}. Install it, or name an interpreter that has it as `python:` in the config."
        )
    return message
