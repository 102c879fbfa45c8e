"""Check decks and show the findings, for `check` and `edit`."""

import time
from collections.abc import Iterator, Sequence
from shlex import quote
from typing import NamedTuple

from flashtree.cli.workspace import Workspace
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card, Problem
from flashtree.snippets.consent import needs_full_python
from flashtree.snippets.runner import Runner
from flashtree.snippets.verify import verify_card
from flashtree.terminal import console
from flashtree.terminal.problems import print_problems
from flashtree.terminal.wording import counted

DEFAULT_SEEDS = 50
_SECONDS_BEFORE_BAR = 0.5

_Job = tuple[DeckFile, Card]


class Findings(NamedTuple):
    decks: int
    cards: int
    unchecked: int  # cards that need full Python and have no consent
    problems: list[Problem]

    @classmethod
    def total(cls, parts: Sequence["Findings"]) -> "Findings":
        return cls(
            sum(part.decks for part in parts),
            sum(part.cards for part in parts),
            sum(part.unchecked for part in parts),
            [problem for part in parts for problem in part.problems],
        )

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def ok(self) -> bool:
        """A card that could not be run has not passed."""
        return not self.errors and not self.unchecked

    def show(self, as_json: bool = False) -> None:
        if as_json:
            problems = [problem._asdict() for problem in self.problems]
            console.print_json({**self._asdict(), "ok": self.ok, "problems": problems})
        else:
            print_problems(console.out, self.problems)
            console.say("\n" * bool(self.problems) + self._summary(), "green" if self.ok else "red")

    def _summary(self) -> str:
        errors = len(self.errors)
        warnings = len(self.problems) - errors - self.unchecked
        parts = [counted(errors, "error")] if errors else []
        parts += [counted(warnings, "warning")] if warnings else []
        parts += [f"{counted(self.unchecked, 'card')} not checked"] if self.unchecked else []
        scope = f"{counted(self.cards, 'card')} in {counted(self.decks, 'deck')}"
        return f"{scope}: {', '.join(parts) or 'no problems'}."


class Checker(NamedTuple):
    ws: Workspace
    seeds: int = DEFAULT_SEEDS
    cross_check: bool = False
    trust: bool = False
    may_ask: bool = True

    def check(self, files: Sequence[DeckFile]) -> Findings:
        problems: list[Problem] = []
        jobs: list[_Job] = []
        cards = 0
        for file in files:
            deck = self.ws.deck(file)
            cards += len(deck.cards)
            problems += deck.problems
            jobs += [(file, c) for c in deck.cards if c.snippet or c.typed or c.choices]
        runnable, unchecked = self._split_by_consent(jobs)
        # A fault in `setup` is met by every card that runs it.
        problems += [*unchecked, *dict.fromkeys(self._faults(runnable))]
        order = {str(file.path): position for position, file in enumerate(files)}
        problems.sort(key=lambda problem: (order[problem.file], problem.line))
        return Findings(len(files), cards, len(unchecked), problems)

    def _split_by_consent(self, jobs: list[_Job]) -> tuple[list[_Job], list[Problem]]:
        """Ask every question now, before a progress bar takes the screen."""
        runnable, unchecked = [], []
        library = set(self.ws.select(None))
        for file, card in jobs:
            reason = card.snippet and not self._is_trusted(card) and needs_full_python(card)
            if not reason or (self.may_ask and self.ws.consent.ask(file, card)):
                runnable.append((file, card))
                continue
            name = file.name if file in library else str(file.path)
            message = (
                f"Not checked: this card needs full Python, because {reason}. "
                f"Read and allow its code with `flashtree trust {quote(name)}`."
            )
            unchecked.append(Problem(str(file.path), card.line, message, "warning"))
        return runnable, unchecked

    def _is_trusted(self, card: Card) -> bool:
        return self.trust or self.ws.consent.covers(card)

    def _faults(self, jobs: list[_Job]) -> Iterator[Problem]:
        with Runner(self.ws.settings.python) as runner:
            for file, card in _with_bar(jobs):
                yield from verify_card(
                    card,
                    str(file.path),
                    runner,
                    seeds=self.seeds,
                    trusted=self._is_trusted(card),
                    cross_check=self.cross_check,
                )


def _with_bar(jobs: list[_Job]) -> Iterator[_Job]:
    """Yield each job, under a progress bar once the run turns out to be long."""
    start = time.monotonic()
    for done, job in enumerate(jobs):
        if console.err.is_terminal and time.monotonic() - start > _SECONDS_BEFORE_BAR:
            from rich.progress import track

            total = len(jobs)
            yield from track(
                jobs[done:], "Checking", total, completed=done, console=console.err, transient=True
            )
            return
        yield job
