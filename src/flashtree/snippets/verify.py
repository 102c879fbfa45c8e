"""What `check` does for one card."""

from flashtree.answers.judge import ambiguity
from flashtree.decks.faces import faces_of
from flashtree.decks.model import Card, Problem
from flashtree.snippets.cross_check import findings, second_opinions
from flashtree.snippets.faults import CardFault, NeedsConsent
from flashtree.snippets.live import Draw, LiveCard, open_card
from flashtree.snippets.runner import Runner
from flashtree.snippets.showing import show

_CROSS_CHECKED_DRAWS = 3


def verify_card(
    card: Card, file: str, runner: Runner, *, seeds: int, trusted: bool, cross_check: bool
) -> list[Problem]:
    """Try a random card on seeds 0, 1, 2... and report the first that fails."""
    try:
        if card.snippet:
            faults = _live_faults(card, runner, seeds, trusted, cross_check)
        else:
            faults = _written_faults(card, runner)
    except NeedsConsent as need:
        return [Problem(file, need.line, f"Skipped. {need.message}", "warning")]
    except CardFault as fault:
        faults = [fault]
    return [Problem(file, fault.line, fault.message) for fault in faults]


def _written_faults(card: Card, runner: Runner) -> list[CardFault]:
    for face in faces_of(card) if card.typed or card.choices else ():
        expected = show(card, face.variant, 0, runner).expected
        if expected and (reason := ambiguity(expected)):
            return [CardFault(card.line, f"No fair verdict can be given: {reason}.")]
    return []


def _live_faults(
    card: Card, runner: Runner, seeds: int, trusted: bool, cross_check: bool
) -> list[CardFault]:
    for face in faces_of(card):
        with open_card(card, runner, trusted) as live:
            draws = _draws(live, face.variant, seeds)
        faults = draws[-1].faults
        if cross_check and not faults:
            sample = draws[:_CROSS_CHECKED_DRAWS]
            faults = findings(list(second_opinions(card, face.variant, sample, runner, trusted)))
        if faults:
            return faults
    return []


def _draws(live: LiveCard, variant: str, seeds: int) -> list[Draw]:
    """The first few draws and the last, which is the first to have a fault if any has."""
    draws: list[Draw] = []
    for seed in range(max(seeds, 1)):
        draw = live.fair_draw(variant, seed)
        draws[_CROSS_CHECKED_DRAWS:] = [draw]
        if draw.faults or draw.showing.seed is None:
            break
    return draws
