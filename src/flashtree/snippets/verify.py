"""What `check` does for one card."""

from flashtree.decks.faces import faces_of
from flashtree.decks.model import Card
from flashtree.snippets.cross_check import findings, second_opinions
from flashtree.snippets.faults import CardFault, NeedsConsent
from flashtree.snippets.live import Draw, open_card
from flashtree.snippets.runner import Runner
from flashtree.snippets.showing import show

_CROSS_CHECKED_DRAWS = 3


def verify_card(
    card: Card, runner: Runner, *, seeds: int, trusted: bool = False, cross_check: bool = False
) -> list[CardFault]:
    """Try a random card on seeds 0, 1, 2... and report the first that fails.

    Raises NeedsConsent for a card that could not be checked.
    """
    try:
        if card.snippet:
            return _live_faults(card, runner, seeds, trusted, cross_check)
        return _written_faults(card, runner)
    except NeedsConsent:
        raise
    except CardFault as fault:
        return [fault]


def _written_faults(card: Card, runner: Runner) -> list[CardFault]:
    for face in faces_of(card) if card.typed or card.choices else ():
        expected = show(card, face.variant, 0, runner).expected
        if expected and (reason := expected.unfairness()):
            return [CardFault(card.line, f"No fair verdict can be given: {reason}.")]
    return []


def _live_faults(
    card: Card, runner: Runner, seeds: int, trusted: bool, cross_check: bool
) -> list[CardFault]:
    for face in faces_of(card):
        draws: list[Draw] = []
        with open_card(card, runner, trusted) as live:
            for seed in range(seeds):
                draw = live.fair_draw(face.variant, seed)
                if draw.faults:
                    return draw.faults
                draws = [*draws, draw][:_CROSS_CHECKED_DRAWS]
                if draw.showing.seed is None:
                    break
        if cross_check:
            with open_card(card, runner, trusted) as live:
                if faults := findings(list(second_opinions(live, face.variant, draws))):
                    return faults
    return []
