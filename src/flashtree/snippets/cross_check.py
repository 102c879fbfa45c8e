"""Second opinions: scikit-learn behind the engine's names."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from flashtree.decks.model import Card
from flashtree.replies.expected import Expected
from flashtree.replies.values import format_value, same
from flashtree.snippets.faults import CardFault, NeedsConsent
from flashtree.snippets.live import Draw, LiveCard, naming_seed
from flashtree.snippets.process.protocol import Reference
from flashtree.snippets.program import line_of, program_of
from flashtree.snippets.showing import Showing

RANDOM_STATES = range(12)
_SAMPLED_STATES = range(3)
_QUOTED_CHARACTERS = 200


class Opinion(NamedTuple):
    ours: Draw
    random_state: int  # scikit-learn's
    theirs: Draw | None  # None if the code failed there
    objection: CardFault | None

    @property
    def verdict(self) -> bool | None:
        """None where nothing was compared, or a sampled ensemble had a part in the values."""
        result = self.theirs and self.theirs.result
        if self.objection or not result:
            return False
        return True if result.compared and not result.sampled else None


def second_opinions(live: LiveCard, variant: str, draws: Sequence[Draw]) -> Iterator[Opinion]:
    """The engine is gone from `live` afterwards. It still grows any ensemble that samples."""
    for ours in draws if program_of(live.card).mentions("flashtree") else ():
        for state in RANDOM_STATES:
            yield (opinion := _opinion(live, variant, ours, Reference(state)))
            if opinion.theirs and not opinion.theirs.result.compared:
                break


def sampled_opinions(live: LiveCard, variant: str, ours: Draw) -> list[Opinion]:
    """With scikit-learn's own forests. They are to be read beside the engine's, not judged."""
    references = (Reference(state, with_sampling=True) for state in _SAMPLED_STATES)
    opinions = (_opinion(live, variant, ours, reference) for reference in references)
    return [opinion._replace(objection=None) for opinion in opinions if opinion.theirs]


def _opinion(live: LiveCard, variant: str, ours: Draw, reference: Reference) -> Opinion:
    state = reference.random_state
    try:
        theirs = live.draw(variant, ours.seed, reference=reference)
    except NeedsConsent:
        raise
    except CardFault as fault:
        return Opinion(ours, state, None, CardFault(fault.line, f"the code fails: {fault.message}"))
    return Opinion(ours, state, theirs, _different_lesson(live.card, ours, theirs))


def _different_value(card: Card, ours: Draw, theirs: Draw) -> CardFault | None:
    for expression, value in ours.values.items():
        if not same(value, theirs.values[expression]):
            line = next(s.line for s in program_of(card).evaluated if s.text == expression)
            return CardFault(line, _first_difference(expression, value, theirs.values[expression]))
    return None


def _different_lesson(card: Card, ours: Draw, theirs: Draw) -> CardFault | None:
    """Another tree does no harm if the claims hold, and the card would accept its answer."""
    for our_claim, claim in zip(ours.showing.claims, theirs.showing.claims, strict=True):
        if our_claim.ok and not claim.ok:
            difference = _first_difference(claim.expression, our_claim.computed, claim.computed)
            return CardFault(claim.line, difference)
    if theirs.showing.asked != ours.showing.asked:
        return None  # the question shows the tree that it asks about
    both = ((draw.showing, *draw.showing.parts) for draw in (ours, theirs))
    for part, our_part, their_part in zip((card, *card.parts), *both, strict=True):
        expected, other = our_part.expected, their_part.expected
        if expected is None or other is None:
            if _told(their_part) != _told(our_part) or theirs.unfit != ours.unfit:
                return _different_value(card, ours, theirs)
        elif expected.starter is None and not expected.accepts(other.model_reply()):
            message = f"the answer is {_answer_of(other)}, not {_answer_of(expected)}"
            return CardFault(line_of(part, "expect"), message)
    return None


def _told(showing: Showing) -> list[str]:
    return [text.markdown for text in (showing.answer, *showing.key_points)]


def _first_difference(expression: str, ours: Any, theirs: Any) -> str:
    """Words for the first item in which two values differ, as in "`a[1]` is 3, not 2"."""
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for key in ours:
            if not same(ours[key], theirs[key]):
                return _first_difference(f"{expression}[{key!r}]", ours[key], theirs[key])
    return f"`{expression}` is {_quoted(theirs)}, not {_quoted(ours)}"


def _quoted(value: Any) -> str:
    return format_value(value)[:_QUOTED_CHARACTERS]


def _answer_of(expected: Expected) -> str:
    return _quoted(expected.model_reply() if expected.options else expected.value)


def findings(opinions: Sequence[Opinion]) -> list[CardFault]:
    """The first objection, with what it means for the author."""
    first = next((opinion for opinion in opinions if opinion.objection), None)
    if not first or not first.objection:
        return []
    what = first.objection.message.rstrip(".")
    objections = {str(opinion.objection) for opinion in opinions if opinion.ours is first.ours}
    if len(objections) == 1:
        message = f"scikit-learn disagrees under every random state tried: {what}."
    else:
        message = (
            f"This depends on a tie-break: with scikit-learn's random_state={first.random_state}, "
            f"{what}. Accept every tied answer, or ask for something that no tie decides."
        )
    return [naming_seed(CardFault(first.objection.line, message), first.ours.showing.seed)]
