"""Start `run-example`. The sandbox loads on one core while the rest of flashtree uses another."""

from collections.abc import Sequence
from pathlib import Path

from flashtree.app.consent import open_runner
from flashtree.app.settings import load_settings


def start_example(
    card: str,
    seed: int | None,
    settings: Sequence[str],
    sweeps: Sequence[str],
    cross_check: bool = False,
    trust: bool = False,
    json: bool = False,
    library: Sequence[Path] | None = None,
) -> int:
    """Gives the exit status."""
    with open_runner(load_settings(library)) as runner:
        runner.warm_up("numpy")
        from flashtree.app.examples import Options
        from flashtree.terminal.run_example import run_card
        from flashtree.terminal.workspace import open_workspace

        with open_workspace(library) as ws:
            options = Options(seed, settings, sweeps, cross_check, trust)
            return 0 if run_card(ws, runner, card, options, json) else 1
