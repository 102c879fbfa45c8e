"""The work of `flashtree run-example`, kept apart so that the sandbox can start before it loads."""

import ast
import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

from flashtree.answers.display import in_order
from flashtree.cli.lookup import find_card
from flashtree.cli.workspace import Workspace
from flashtree.decks.faces import faces_of
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card, Problem
from flashtree.errors import UsageError
from flashtree.snippets.cross_check import Opinion
from flashtree.snippets.example_run import Example, Plan, SweepPoint, run_example
from flashtree.snippets.full_python import needs_full_python
from flashtree.snippets.live import Draw
from flashtree.snippets.runner import Runner
from flashtree.snippets.showing import fresh_seed
from flashtree.snippets.what_if import read_setting, read_sweep
from flashtree.terminal import console


class Options(NamedTuple):
    seed: int | None
    settings: list[str]
    sweep: str | None
    cross_check: bool
    trust: bool
    json: bool


def list_examples(ws: Workspace, json: bool) -> None:
    from flashtree.terminal.example import print_examples

    cards = {
        f"{file.name}/{card.id}": card
        for file in ws.select(None)
        for card in ws.deck(file).cards
        if card.snippet
    }
    if json:
        console.print_json([_listed_json(key, card) for key, card in cards.items()])
    elif cards:
        print_examples(cards)
    else:
        console.say("No card has code yet. Give one a `code:` key.")


def run_card(ws: Workspace, runner: Runner, argument: str, options: Options) -> bool:
    """Return whether all was well."""
    file, card = find_card(ws, argument)
    key = f"{file.name}/{card.id}"
    if not card.snippet:
        raise UsageError(f"{key} has no code. `flashtree run-example` lists the cards that do.")
    variants = [face.variant for face in faces_of(card)]
    plan = Plan(
        variant=next((name for name in variants if argument.endswith(f":{name}")), variants[0]),
        seed=fresh_seed() if options.seed is None else options.seed,
        settings=[read_setting(setting) for setting in options.settings],
        sweep=read_sweep(options.sweep) if options.sweep is not None else [],
        cross_check=options.cross_check,
        trusted=options.trust or _is_allowed(ws, file, card, options),
    )
    if options.json:
        example = run_example(card, plan, runner)
        console.print_json(_example_json(key, example, file))
    else:
        example = _run_and_print(key, card, plan, runner)
    if example.faults:
        from flashtree.terminal.problems import print_problems

        print_problems(console.err, _problems(example, file))
    return not example.faults


def _is_allowed(ws: Workspace, file: DeckFile, card: Card, options: Options) -> bool:
    if needs_full_python(card):
        return ws.consent.covers(card) or (not options.json and ws.consent.ask(file, card))
    return options.cross_check and ws.consent.covers(card)


def _run_and_print(key: str, card: Card, plan: Plan, runner: Runner) -> Example:
    with ThreadPoolExecutor(1) as background, runner:  # on Ctrl-C, the runner closes first
        running = background.submit(run_example, card, plan, runner)
        from flashtree.terminal.example import preload, print_example

        preload(card)
        example = running.result()
    print_example(key, example, plan)
    return example


def _problems(example: Example, file: DeckFile) -> list[Problem]:
    return [Problem(str(file.path), fault.line, fault.message) for fault in example.faults]


def _listed_json(key: str, card: Card) -> dict[str, object]:
    question = faces_of(card)[0].question
    return {"key": key, "question": question, "full_python": bool(needs_full_python(card))}


def _example_json(key: str, example: Example, file: DeckFile) -> object:
    draw = example.draw
    fields = {
        "key": key,
        "seed": draw and draw.showing.seed,
        "question": draw and draw.showing.question,
        "answer": draw and draw.showing.answer,
        "choices": draw.showing.expected.choices if draw and draw.showing.expected else [],
        "output": draw.showing.output if draw else example.faults[0].output,
        "expected": _expected(example.card, draw),
        "ok": not example.faults,
        "claims": [claim._asdict() for claim in draw.showing.claims] if draw else [],
        "values": draw.values if draw else {},
        "problems": [problem._asdict() for problem in _problems(example, file)],
        "sweep": [_point_json(point) for point in example.sweep],
        "cross_check": [_opinion_json(example.card, opinion) for opinion in example.opinions],
    }
    return _jsonable(fields)


def _point_json(point: SweepPoint) -> dict[str, object]:
    name, value = point.setting
    with suppress(ValueError, TypeError):  # anything but a literal stays as its text
        value = ast.literal_eval(value)
    return {"name": name, "value": value, "values": point.values, "ok": not point.fault}


def _opinion_json(card: Card, opinion: Opinion) -> dict[str, object]:
    return {
        "by": "CPython" if opinion.random_state is None else "scikit-learn",
        "random_state": opinion.random_state,
        "expected": _expected(card, opinion.theirs),
        "values": opinion.theirs.values if opinion.theirs else {},
        "ok": not opinion.objection,
    }


def _expected(card: Card, draw: Draw | None) -> object:
    if draw and card.snippet and card.snippet.expect:
        return draw.values[card.snippet.expect.text]
    return draw and draw.showing.expected and draw.showing.expected.value


def _jsonable(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple | frozenset):
        return [*map(_jsonable, in_order(value) if isinstance(value, frozenset) else value)]
    if isinstance(value, float):  # the 16th and 17th digits are noise, and JSON has no infinity
        return float(f"{value:.15g}") if math.isfinite(value) else str(value)
    return value if value is None or isinstance(value, int) else str(value)
