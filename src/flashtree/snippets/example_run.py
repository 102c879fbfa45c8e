"""One card run for its own sake, with any what-ifs and second opinions: `run-example` as data."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from flashtree.decks.model import Card
from flashtree.replies.values import Value
from flashtree.snippets.cross_check import Opinion, findings, second_opinions
from flashtree.snippets.faults import CardFault
from flashtree.snippets.live import Draw, LiveCard, open_card
from flashtree.snippets.runner import Runner
from flashtree.snippets.what_if import Setting, with_setting


class Experiment(NamedTuple):
    variant: str
    seed: int
    trusted: bool
    settings: Sequence[Setting] = ()
    sweep: Sequence[Setting] = ()
    cross_check: bool = False


class SweepPoint(NamedTuple):
    setting: Setting
    values: dict[str, Value]
    fault: CardFault | None = None


class Example(NamedTuple):
    card: Card  # with the settings in place
    draw: Draw | None  # None if the code failed
    faults: Sequence[CardFault]
    sweep: Sequence[SweepPoint] = ()
    opinions: Sequence[Opinion] = ()


def run_example(card: Card, how: Experiment, runner: Runner) -> Example:
    """A false claim is a fault only if it is false of the card as written."""
    changed, working = card, not (how.settings or how.sweep)
    try:
        changed = reduce(with_setting, how.settings, card)
        variations = [with_setting(changed, setting) for setting in how.sweep]
        with open_card(card, runner, how.trusted) as live:
            draw = live.fair_draw(how.variant, how.seed, working)
            faults = draw.faults
            how = how._replace(seed=draw.seed)
            if how.settings:
                draw = live.variation(changed).draw(how.variant, how.seed, not how.sweep)
            sweep = _sweep(variations, how, live)
        opinions = []
        if how.cross_check:
            with open_card(card, runner, how.trusted) as live:
                opinions = list(second_opinions(live.variation(changed), how.variant, [draw]))
    except CardFault as fault:
        return Example(changed, None, [fault])
    failures = [point.fault for point in sweep if point.fault]
    return Example(changed, draw, [*faults, *failures, *findings(opinions)], sweep, opinions)


def _sweep(cards: Sequence[Card], how: Experiment, live: LiveCard) -> list[SweepPoint]:
    points = []
    for setting, card in zip(how.sweep, cards, strict=True):
        try:
            values = live.variation(card).draw(how.variant, how.seed).values
        except CardFault as fault:
            message = f"With {setting.name}={setting.value}: {fault.message}"
            points.append(SweepPoint(setting, {}, CardFault(fault.line, message)))
        else:
            points.append(SweepPoint(setting, values))
    return points
