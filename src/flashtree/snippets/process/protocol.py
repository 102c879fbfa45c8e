"""What passes between flashtree and the child process that runs a snippet.

Another interpreter may import this module, so it needs only the standard library.
"""

import ast
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

from flashtree.decks.model import Source
from flashtree.snippets.faults import CardFault

SANDBOX_SECONDS = 5
FULL_PYTHON_SECONDS = 30
MEMORY_MB = 256
OUTPUT_KB = 64


class Program(NamedTuple):
    """All the Python of one card, in the order in which it runs."""

    setup: Source | None
    code: Source
    expect: Source | None
    expressions: tuple[Source, ...]  # the others; the working leaves them out

    @property
    def evaluated(self) -> tuple[Source, ...]:
        return (self.expect, *self.expressions) if self.expect else self.expressions

    @property
    def sources(self) -> list[Source]:
        return [source for source in (self.setup, self.code, *self.evaluated) if source]

    def mentions(self, word: str) -> bool:
        return any(word in source.text for source in self.sources)


class Request(NamedTuple):
    program: Program
    seed: int
    working: bool = False
    reference_state: int | None = None  # use scikit-learn as the engine, with this random state


class Outcome(NamedTuple):
    values: dict[str, Any]  # by the text of the expression
    output: str
    used_random: bool
    working: Sequence[Any]


class Output:
    """Collects what a snippet prints, up to the cap."""

    def __init__(self) -> None:
        self._printed = bytearray()
        self.overflowed = False

    def add(self, text: str) -> None:
        self._printed += text[: OUTPUT_KB * 1024 + 1].encode(errors="replace")
        if len(self._printed) > OUTPUT_KB * 1024:
            del self._printed[OUTPUT_KB * 1024 :]
            self.overflowed = True

    @property
    def text(self) -> str:
        return self._printed.decode(errors="ignore")

    def overflow_fault(self, line: int) -> CardFault:
        return CardFault(line, f"The code printed more than {OUTPUT_KB} KB, and was stopped.")


def parse_code(source: Source) -> ast.Module:
    """Parse statements. The nodes' line numbers are those of the deck."""
    tree: ast.Module = _parse(source, source.text, "exec")
    return tree


def parse_expression(source: Source) -> ast.Expression:
    # The brackets let an expression run over several lines.
    tree: ast.Expression = _parse(source, f"({source.text}\n)", "eval")
    return tree


def _parse(source: Source, text: str, mode: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "", mode)  # runs nothing, but finds what parsing misses: a stray `return`
            return ast.increment_lineno(ast.parse(text, mode=mode), source.line - 1)
    except SyntaxError as error:
        line = min(error.lineno or 1, source.text.count("\n") + 1)
        place = f" in `{source.text}`" if mode == "eval" else ""
        raise CardFault(source.line + line - 1, f"SyntaxError{place}: {error.msg}") from None
    except (RecursionError, MemoryError, ValueError):
        raise CardFault(source.line, "This code is too tangled for Python to read.") from None
