"""The work of `flashtree run-example`, kept apart so that the sandbox can start before it loads."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from flashtree.app.lookup import find_card
from flashtree.app.workspace import Workspace
from flashtree.cli.example_json import example_json, listed_json
from flashtree.decks.faces import faces_of
from flashtree.decks.library import DeckFile
from flashtree.decks.model import Card, Problem
from flashtree.errors import UsageError
from flashtree.snippets.example_run import Example, Plan, run_example
from flashtree.snippets.full_python import needs_full_python
from flashtree.snippets.runner import Runner
from flashtree.snippets.showing import fresh_seed
from flashtree.snippets.what_if import read_setting, read_sweep
from flashtree.terminal import console
from flashtree.terminal.consent import ask_consent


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
        console.print_json([listed_json(key, card) for key, card in cards.items()])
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
    else:
        example = _run_and_print(key, card, plan, runner)
    problems = [Problem(str(file.path), fault.line, fault.message) for fault in example.faults]
    if options.json:
        console.print_json(example_json(key, example, problems))
    if problems:
        from flashtree.terminal.problems import print_problems

        print_problems(console.err, problems)
    return not problems


def _is_allowed(ws: Workspace, file: DeckFile, card: Card, options: Options) -> bool:
    if needs_full_python(card):
        return ws.consent.covers(card) or (not options.json and ask_consent(ws, file, card))
    return options.cross_check and ws.consent.covers(card)


def _run_and_print(key: str, card: Card, plan: Plan, runner: Runner) -> Example:
    with ThreadPoolExecutor(1) as background, runner:  # on Ctrl-C, the runner closes first
        running = background.submit(run_example, card, plan, runner)
        from flashtree.terminal.example import preload, print_example

        preload(card)
        example = running.result()
    print_example(key, example, plan)
    return example
