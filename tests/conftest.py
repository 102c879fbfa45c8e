import io
import json
import sys
import textwrap
from typing import NamedTuple

import pytest

from flashtree.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A scratch FLASHTREE_HOME, without the built-in decks."""
    path = tmp_path / "home"
    (path / "decks").mkdir(parents=True)
    (path / "config.yaml").write_text("builtin_decks: false\n")
    monkeypatch.setenv("FLASHTREE_HOME", str(path))
    monkeypatch.setenv("FLASHTREE_DECKS", "")
    return path


@pytest.fixture
def write_deck(home):
    def write(name, text):
        path = home / "decks" / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return write


@pytest.fixture
def run(home, capsys, monkeypatch):
    """Call the real entry point in this process."""

    def call(*arguments, input=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(input))
        capsys.readouterr()
        status = main.run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call
