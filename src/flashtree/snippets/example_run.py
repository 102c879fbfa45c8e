"""One card run for its own sake, with any what-ifs and second opinions: `run-example` as data."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from flashtree.decks.model import Card
from flashtree.replies.values import Value
from flashtree.snippets.cross_check import Opinion, findings, second_opinions
from flashtree.snippets.faults import CardFault
from flashtree.snippets.live import Draw, open_card
from flashtree.snippets.runner import Runner
from flashtree.snippets.what_if import Setting, with_setting


class Plan(NamedTuple):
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


def run_example(card: Card, plan: Plan, runner: Runner) -> Example:
    """A false claim is a fault only if it is false of the card as written."""
    changed, working = card, not (plan.settings or plan.sweep)
    try:
        changed = reduce(with_setting, plan.settings, card)
        variations = [with_setting(changed, setting) for setting in plan.sweep]
        with open_card(card, runner, plan.trusted) as live:
            draw = live.fair_draw(plan.variant, plan.seed, working)
        faults = draw.faults
        plan = plan._replace(seed=draw.seed)
        if plan.settings:
            with open_card(changed, runner, plan.trusted) as live:
                draw = live.draw(plan.variant, plan.seed, working=not plan.sweep)
        sweep = _sweep(variations, plan, runner) if variations else []
    except CardFault as fault:
        return Example(changed, None, [fault])
    opinions: list[Opinion] = []
    if plan.cross_check:
        opinions += second_opinions(changed, plan.variant, [draw], runner, plan.trusted)
    failures = [point.fault for point in sweep if point.fault]
    return Example(changed, draw, [*faults, *failures, *findings(opinions)], sweep, opinions)


def _sweep(cards: Sequence[Card], plan: Plan, runner: Runner) -> list[SweepPoint]:
    points = []
    with open_card(cards[0], runner, plan.trusted) as live:
        for setting, card in zip(plan.sweep, cards, strict=True):
            try:
                values = live.variation(card).draw(plan.variant, plan.seed).values
            except CardFault as fault:
                message = f"With {setting.name}={setting.value}: {fault.message}"
                points.append(SweepPoint(setting, {}, CardFault(fault.line, message)))
            else:
                points.append(SweepPoint(setting, values))
    return points
