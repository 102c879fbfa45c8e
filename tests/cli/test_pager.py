"""Long output is paged in a terminal, and only there."""

import shutil

import pytest
from PIL import Image

from tests.cli.test_pictures import RED, cells, with_pixels
from tests.decks_for_tests import numbered
from tests.pseudo_terminal import Terminal

needs_less = pytest.mark.skipif(not shutil.which("less"), reason="needs less")
LESSONS = "".join(f"- {{question: Q{n}, answer: A, lesson: '**Part {n}**'}}\n" for n in range(50))
PICTURE = "- {id: seen, question: Q, answer: A, lesson: '![](red.png)'}\n"


@pytest.fixture(autouse=True)
def deck(write_deck, monkeypatch):
    for name in ("PAGER", "LESS", "TMUX", "NO_COLOR", "FLASHTREE_PICTURES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("LESSHISTFILE", "-")
    path = write_deck("deck", LESSONS)
    Image.new("RGB", (20, 20), RED).save(path.with_name("red.png"))
    return path


@needs_less
@pytest.mark.parametrize(
    ("command", "first"),
    [("lessons", "Contents"), ("list", "deck 50"), ("stats --all", "50 cards")],
)
def test_long_output_opens_at_its_top(command, first):
    with Terminal(*command.split(), rows=10) as terminal:
        assert terminal.wait_for("q to quit").startswith(first)
        terminal.press("G", then="(END)")
        terminal.press("q")
        assert terminal.finish() == 0 and terminal.is_restored


@needs_less
def test_leaving_early_is_no_fault(deck):
    deck.write_text(numbered(3000))
    with Terminal("list") as terminal:
        terminal.wait_for("q to quit")
        terminal.press("q")
        assert terminal.finish() == 0


def test_the_users_pager_gets_only_what_is_long_and_not_piped(run, monkeypatch):
    monkeypatch.setenv("PAGER", "sed 's/^/paged /'")
    assert "paged" not in run("list").out
    for rows in (10, 99):
        with Terminal("list", rows=rows) as terminal:
            assert terminal.finish() == 0 and (b"paged" in terminal.raw) == (rows == 10)


def test_ctrl_c_is_left_to_the_pager(monkeypatch):
    monkeypatch.setenv("PAGER", "sh -c 'kill -INT $PPID; cat'")
    with Terminal("lessons", rows=10) as terminal:
        assert terminal.finish() == 0 and "50. deck/q49" in terminal.text


@pytest.mark.parametrize("pager", ["", "no-such-pager", "'"])
def test_without_a_pager_all_is_printed(monkeypatch, pager):
    monkeypatch.setenv("PAGER", pager)
    with Terminal("list", rows=10) as terminal:
        assert terminal.finish() == 0 and "Q49" in terminal.text


@needs_less
def test_a_picture_in_blocks_goes_through_the_pager(deck):
    deck.write_text(LESSONS + PICTURE)
    with Terminal("lessons") as terminal:
        terminal.wait_for("q to quit")
        terminal.press("G", then="(END)")
        assert cells(terminal, RED) == (20, 10)


def test_a_terminal_with_graphics_keeps_them(deck, monkeypatch):
    monkeypatch.setenv("FLASHTREE_PICTURES", "kitty")
    deck.write_text(LESSONS + PICTURE)
    with with_pixels(Terminal("lessons")) as terminal:
        assert terminal.finish() == 0 and b"\x1b_Ga=T" in terminal.raw
