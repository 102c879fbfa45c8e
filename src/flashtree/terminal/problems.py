"""Deck problems as a compiler prints them: `file:line: message`, then the line itself."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from rich.console import Console
from rich.text import Text

from flashtree.decks.model import Problem
from flashtree.decks.reader import decode, read_bytes
from flashtree.errors import FlashtreeError
from flashtree.terminal.text import plain


def print_problems(console: Console, problems: Iterable[Problem]) -> None:
    for file, group in groupby(problems, key=lambda problem: problem.file):
        lines, label = _source_lines(Path(file)), _label(Path(file))
        for problem in group:
            # Piped, a problem stays on one line, for the tools that read it.
            console.print(_headline(label, problem), soft_wrap=not console.is_terminal)
            source = lines[problem.line - 1] if 0 < problem.line <= len(lines) else ""
            if source.strip():
                console.print(_excerpt(problem.line, source, console.width), soft_wrap=True)


def _headline(label: str, problem: Problem) -> Text:
    is_error = problem.severity == "error"
    return Text.assemble(
        plain(f"{label}:{problem.line}: ", "bold red" if is_error else "bold yellow"),
        ("" if is_error else "warning: ", "yellow"),
        plain(problem.message),
    )


def _excerpt(number: int, source: str, width: int) -> Text:
    shown = plain(source[: 2 * width].rstrip().replace("\t", "→   "))
    excerpt = Text.assemble((f"{number:>6} │ ", "dim"), shown)
    excerpt.truncate(width, overflow="ellipsis")
    return excerpt


def _source_lines(path: Path) -> list[str]:
    try:
        return decode(read_bytes(path), errors="replace").split("\n")
    except FlashtreeError:
        return []


def _label(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
