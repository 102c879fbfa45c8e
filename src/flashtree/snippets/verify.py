"""What `check` does for one card."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from flashtree.decks.faces import faces_of
from flashtree.decks.model import Card, Problem
from flashtree.snippets.cross_check import findings, second_opinions
from flashtree.snippets.faults import CardFault, NeedsConsent
from flashtree.snippets.full_python import needs_full_python
from flashtree.snippets.live import Draw, LiveCard, open_card
from flashtree.snippets.runner import Runner
from flashtree.snippets.showing import show

_CROSS_CHECKED_DRAWS = 3
_SEEDS_WORTH_A_LANE = 20
_MOST_LANES = 4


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
        if expected and (reason := expected.unfairness()):
            return [CardFault(card.line, f"No fair verdict can be given: {reason}.")]
    return []


def _live_faults(
    card: Card, runner: Runner, seeds: int, trusted: bool, cross_check: bool
) -> list[CardFault]:
    # Starting another full interpreter, with its imports, would cost more than it saves.
    first_seeds = seeds if needs_full_python(card) else min(seeds, _CROSS_CHECKED_DRAWS)
    for face in faces_of(card):
        with open_card(card, runner, trusted) as live:
            draws = list(_draws(live, face.variant, range(first_seeds)))
        faults = draws[-1].faults
        if not faults and draws[-1].showing.seed is not None and seeds > first_seeds:
            faults = _Lanes(card, face.variant, runner, range(first_seeds, seeds)).first_faults()
        if not faults and cross_check:
            sample = draws[:_CROSS_CHECKED_DRAWS]
            faults = findings(list(second_opinions(card, face.variant, sample, runner, trusted)))
        if faults:
            return faults
    return []


def _draws(live: LiveCard, variant: str, seeds: range) -> Iterator[Draw]:
    """A draw for each seed, until one has a fault or shows that the seed does not matter."""
    for seed in seeds:
        draw = live.fair_draw(variant, seed)
        yield draw
        if draw.faults or draw.showing.seed is None:
            return


class _Lanes:
    """Shares out a sandboxed card's seeds among the processor's cores."""

    def __init__(self, card: Card, variant: str, runner: Runner, seeds: range) -> None:
        self._card = card
        self._variant = variant
        self._runner = runner
        self._seeds = seeds
        self._waiting = iter(seeds)
        self._faults_by_seed: dict[int, list[CardFault]] = {}
        self._stopped = False

    def first_faults(self) -> list[CardFault]:
        """Seeds are handed out in order and each is finished, so the first is always the same."""
        lanes = min(len(self._seeds) // _SEEDS_WORTH_A_LANE + 1, os.cpu_count() or 1, _MOST_LANES)
        threads = ThreadPoolExecutor(lanes)
        try:
            list(threads.map(self._work, range(lanes)))
        finally:
            self._stopped = True
            threads.shutdown(wait=False)
        return self._faults_by_seed[min(self._faults_by_seed)] if self._faults_by_seed else []

    def _work(self, lane: int) -> None:
        with self._runner.session(full_python=False, lane=lane) as run:
            live = LiveCard(self._card, run, full_python=False)
            for seed in self._waiting:
                try:
                    faults = live.fair_draw(self._variant, seed).faults
                except CardFault as fault:
                    faults = [fault]
                if faults:
                    self._faults_by_seed[seed] = faults
                if self._faults_by_seed or self._stopped:
                    return
