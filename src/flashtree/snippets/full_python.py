"""Which cards need full Python, and what exactly a user allows by trusting one."""

import hashlib
import json
from functools import lru_cache

from flashtree.decks.model import Card
from flashtree.snippets.analysis.differences import first_difference
from flashtree.snippets.analysis.syntax import Syntax
from flashtree.snippets.faults import CardFault
from flashtree.snippets.process.protocol import Program
from flashtree.snippets.program import program_of

_LONGEST_PROGRAM = 100_000  # characters


def needs_full_python(card: Card) -> str | None:
    """The reason, such as "it imports numpy", if the card cannot run in the sandbox."""
    try:
        need = full_python_line_and_reason(card)
    except CardFault:  # broken code runs nowhere, and showing the card says why
        return None
    return need[1] if need else None


def full_python_line_and_reason(card: Card) -> tuple[int, str] | None:
    """The deck line that needs full Python, and why. Raises for code that cannot be read."""
    if not card.snippet:
        return None
    if card.snippet.full_python:
        return card.snippet.code.line, "it says `python: full`"
    return _first_difference(program_of(card))


@lru_cache(maxsize=64)
def _first_difference(program: Program) -> tuple[int, str] | None:
    if sum(len(source.text) for source in program.sources) > _LONGEST_PROGRAM:
        message = f"A card's code may have at most {_LONGEST_PROGRAM:,} characters."
        raise CardFault(program.code.line, message)
    try:
        return first_difference(Syntax(program))
    except RecursionError:
        raise CardFault(program.code.line, "This code is too tangled to read.") from None


def code_digest(card: Card) -> str:
    """Changes with anything that would run, but not with the card's wording or place."""
    program = program_of(card)
    setup = program.setup.text if program.setup else ""
    texts = [setup, program.code.text, sorted(source.text for source in program.evaluated)]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()


def code_listing(card: Card) -> str:
    """All that would run, for a user to read before trusting it."""
    program = program_of(card)
    parts = {
        "setup": program.setup.text if program.setup else "",
        "code": program.code.text,
        "expressions": "\n".join(source.text for source in program.evaluated),
    }
    return "\n\n".join(f"# {name}\n{text.rstrip()}" for name, text in parts.items() if text)
