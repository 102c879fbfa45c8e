"""What `check` found, and how it is shown."""

from collections.abc import Sequence
from typing import NamedTuple

from flashtree.decks.model import Problem, errors_among
from flashtree.terminal import console
from flashtree.terminal.problems import print_problems
from flashtree.wording import counted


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
