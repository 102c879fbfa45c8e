"""A card with code, held open so that it can be drawn from once or many times."""

import random
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from flashtree.decks.model import Card, Written
from flashtree.replies.values import Value, format_value
from flashtree.snippets.faults import CardFault, NeedsConsent, UnfitDraw
from flashtree.snippets.process.protocol import Request, Result
from flashtree.snippets.program import program_of
from flashtree.snippets.results.reading import Results
from flashtree.snippets.runner import Runner
from flashtree.snippets.session import Session
from flashtree.snippets.showing import SEEDS, CheckedClaim, Showing, face_of

_MOST_DRAWS = 100
_REDRAW_SECONDS = 5
_RANDOM = re.compile(r"random(?!_state=\d)")


class Draw(NamedTuple):
    showing: Showing
    seed: int  # even if the code made no use of it
    values: dict[str, Value]
    unfit: bool
    faults: list[CardFault]  # the false claims, then why it is unfit
    compared: Sequence[str] = ()  # what scikit-learn computed, in a cross-check


@contextmanager
def open_card(card: Card, runner: Runner, trusted: bool) -> Iterator["LiveCard"]:
    with Session(card, runner, trusted) as session:
        yield LiveCard(card, session)


class LiveCard:
    def __init__(self, card: Card, session: Session) -> None:
        assert card.snippet
        self.card = card
        self._snippet = card.snippet
        self._program = program_of(card)
        self._session = session

    def variation(self, card: Card) -> "LiveCard":
        """The card with a change that the user asked for, to be run in the same place."""
        return LiveCard(card, self._session)

    def fair_draw(self, variant: str, seed: int, working: bool = False) -> Draw:
        """Draw again while the numbers make no fair question. Later seeds follow from `seed`."""
        seeds = random.Random(f"redraws {seed}")
        deadline = time.monotonic() + _REDRAW_SECONDS
        first = draw = self.draw(variant, seed, working)
        for count in range(1, _MOST_DRAWS + 1):
            claims_hold = all(claim.ok for claim in draw.showing.claims)
            if not (draw.unfit and claims_hold and draw.showing.seed is not None):
                return draw
            if count == _MOST_DRAWS or time.monotonic() > deadline:
                break
            draw = self.draw(variant, seeds.randrange(SEEDS), working)
        fault = first.faults[0]
        message = f"None of {count} draws was fit to ask. {fault.message}"
        return first._replace(faults=[UnfitDraw(fault.line, message)])

    def draw(
        self, variant: str, seed: int, working: bool = False, reference_state: int | None = None
    ) -> Draw:
        try:
            outcome = self._session.run(Request(self._program, seed, working, reference_state))
            draw = self._read(outcome, variant, seed)
        except NeedsConsent:
            raise
        except CardFault as fault:
            may_be_random = any(_RANDOM.search(each.text) for each in self._program.sources)
            raise naming_seed(fault, seed if may_be_random else None) from None
        return draw._replace(faults=[naming_seed(each, draw.showing.seed) for each in draw.faults])

    def _read(self, outcome: Result, variant: str, seed: int) -> Draw:
        card = self.card
        results = Results(card, self._snippet, outcome)
        face = face_of(card, variant).filled(results.fillings)
        expected, unfit = None, []
        try:
            expected = results.expected(face, seed)
        except UnfitDraw as fault:
            unfit.append(fault)
        showing = Showing(
            question=face.question,
            answer=face.revealed,
            hints=tuple(map(results.filled, card.hints)),
            notes=results.filled(card.notes),
            code=self._snippet.code.text if self._snippet.show_code else "",
            expected=expected,
            seed=seed if outcome.used_random else None,
            output=outcome.output,
            claims=tuple(results.claims()),
            working=outcome.working,
        )
        faults = [_false_claim(claim) for claim in showing.claims if not claim.ok]
        faults += unfit
        return Draw(showing, seed, results.values(), bool(unfit), faults, outcome.compared)


def naming_seed(fault: CardFault, seed: int | None) -> CardFault:
    if seed is None:
        return fault
    return CardFault(fault.line, f"{fault.message} (seed {seed})", fault.output)


def _false_claim(claim: CheckedClaim) -> CardFault:
    return CardFault(
        claim.line,
        f"The card claims that `{claim.expression}` is {written_text(claim.written)}, but it is "
        f"{format_value(claim.computed)[:300]}. Fix the claim or the code.",
    )


def written_text(written: Written) -> str:
    if isinstance(written, list):
        return "[" + ", ".join(map(written_text, written)) + "]"
    if isinstance(written, dict):
        pairs = (f"{key}: {written_text(item)}" if item else key for key, item in written.items())
        return "{" + ", ".join(pairs) + "}"
    return written
