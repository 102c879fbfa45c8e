"""What `config.yaml` can say. Reading one loads YAML, so that is left to `config_file`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from flashtree.scheduling.model import Rules


class Config(NamedTuple):
    rules: Rules = Rules()
    decks: Sequence[Path] = ()
    builtin_decks: bool | None = None
    python: str | None = None
