import pytest

from flashtree import __version__
from tests.decks_for_tests import numbered


def test_version(run):
    assert run("--version").out == f"flashtree {__version__}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("stu", ["study"]),
        ("study de", ["deck"]),
        ("run-example it", ["item-0", "item-1"]),
        ("progress suspend deck/", ["deck/item-0", "deck/item-1"]),
    ],
)
def test_the_shell_completes_commands_decks_and_cards(run, write_deck, monkeypatch, typed, offered):
    write_deck("deck", numbered(2))
    monkeypatch.setenv("_FLASHTREE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"flashtree {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run().out.split() == offered


@pytest.mark.parametrize("line", ["studdy", "study nowhere", "list ~nobody-here/a", "stats --no"])
def test_wrong_usage_has_status_two(run, line):
    result = run(*line.split())
    assert (result.status, result.out) == (2, "") and result.err
