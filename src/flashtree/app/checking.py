"""Check decks and run their cards, for `check` and `edit`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from shlex import quote
from typing import NamedTuple

from flashtree.app.workspace import Workspace
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card, Problem, errors_among
from flashtree.snippets.full_python import needs_full_python
from flashtree.snippets.runner import Runner
from flashtree.snippets.verify import verify_card

DEFAULT_SEEDS = 50

_Job = tuple[DeckFile, Card]
_Track = Callable[[list[_Job], str, int], Iterable[_Job]]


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
        return errors_among(self.problems)

    @property
    def ok(self) -> bool:
        """A card that could not be run has not passed."""
        return not self.errors and not self.unchecked


class Checker(NamedTuple):
    ws: Workspace
    seeds: int = DEFAULT_SEEDS
    cross_check: bool = False
    trust: bool = False
    ask_consent: Callable[[Workspace, DeckFile, Card], bool] | None = None

    def check(self, files: Sequence[DeckFile], track: _Track) -> Findings:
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
        problems += [*unchecked, *dict.fromkeys(self._faults(runnable, track))]
        order = {str(file.path): position for position, file in enumerate(files)}
        problems.sort(key=lambda problem: (order[problem.file], problem.line))
        return Findings(len(files), cards, len(unchecked), problems)

    def _split_by_consent(self, jobs: list[_Job]) -> tuple[list[_Job], list[Problem]]:
        """Ask every question now, before a progress bar takes the screen."""
        runnable, unchecked = [], []
        library = set(self.ws.select(None))
        for file, card in jobs:
            reason = card.snippet and not self._is_trusted(card) and needs_full_python(card)
            if not reason or (self.ask_consent and self.ask_consent(self.ws, file, card)):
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

    def _faults(self, jobs: list[_Job], track: _Track) -> Iterator[Problem]:
        with Runner(self.ws.settings.python) as runner:
            for file, card in track(jobs, "Checking", len(jobs)):
                yield from verify_card(
                    card,
                    str(file.path),
                    runner,
                    seeds=self.seeds,
                    trusted=self._is_trusted(card),
                    cross_check=self.cross_check,
                )
