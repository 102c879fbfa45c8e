"""A sum is worked once, between a card's own text and its working."""

import io
import re

import pytest
from rich.console import Console

from flashtree.snippets.show import show
from flashtree.snippets.showing import Showing
from flashtree.steps import equations_in
from flashtree.terminal.working import render_working
from flashtree.text.document import Document
from flashtree.tree import DecisionTreeClassifier, gini, information_gain
from flashtree.tree.working import record
from tests.cards.course import CARDS

ENGINE_CARDS = [
    key
    for key, card in CARDS.items()
    if card.snippet and not card.snippet.exercise and "flashtree.tree" in card.snippet.code.text
]
ARITHMETIC = re.compile(r"(?:log₂|[-\d.()²|/×+− ])+")


def beside(answer, compute, brief=True, notes=""):
    with record() as recorder:
        compute()
    showing = Showing(Document("?"), Document(answer), notes=Document(notes))
    return showing.working_beyond_answer(recorder.steps(), brief)


@pytest.mark.parametrize(
    ("text", "is_worked"),
    [
        ("1 − (2/7)² − (5/7)² = 0.408", True),
        ("It is 1 - 4/49 - 25/49 = 20/49 ≈ 0.41.", True),
        (r"$1 - \frac{4}{49} - \frac{25}{49} = 0.4082$", True),
        ("0.408", False),
        ("The share is 2/7, so Gini = 0.408", False),
        ("1 − (2/7)² − (4/7)² = 0.592", False),
        ("2/7 − 2/7 = 0", False),
        ("2 × 0.408 = 0.408 + 0.408", False),
    ],
)
def test_a_sum_is_left_out_only_if_the_card_works_it(text, is_worked):
    assert (beside(text, lambda: gini([2, 5])) == []) == is_worked
    assert (beside("See below.", lambda: gini([2, 5]), notes=text) == []) == is_worked


def test_the_sums_that_the_answer_skips_stay_though_one_has_the_same_value():
    steps = beside("0.48 − 0.16 = 0.32", lambda: information_gain([[5, 0], [1, 4]], "gini"))
    rows = {row["label"]: row for row in equations_in(steps)}
    assert [label for label, row in rows.items() if row["formula"] is None] == ["gain"]
    assert rows["gain"]["value"] == rows["right [1, 4]"]["value"] == 0.32


def test_no_brief_working_is_left_where_only_background_remains():
    def compute():
        return gini([2, 5]), DecisionTreeClassifier().fit([[0], [1]], [0, 1])

    assert beside("1 − 29/49 = 0.408", compute) == []
    assert beside("1 − 29/49 = 0.408", compute, brief=False)


def sums_in(text):
    """Each run of arithmetic, as the set of its numbers, however it is arranged or rounded."""
    runs = (re.findall(r"\d+(?:\.\d+)?", run) for run in ARITHMETIC.findall(text))
    return [frozenset(round(float(each), 2) for each in run) for run in runs if len(run) > 3]


@pytest.mark.parametrize("key", ENGINE_CARDS)
def test_no_built_in_card_has_a_sum_both_in_its_text_and_in_its_working(key, runner):
    for seed in range(3):
        showing = show(CARDS[key], "", seed, runner, working=True)
        texts = [text for each in (showing, *showing.parts) for text in (each.answer, each.notes)]
        steps = showing.working_beyond_answer(showing.working, brief=False)
        console = Console(file=io.StringIO(), width=300)
        console.print(render_working([step for step in steps if any(equations_in([step]))]))
        in_text = set(sums_in("\n".join(text.plain for text in texts)))
        assert not in_text.intersection(sums_in(console.file.getvalue())), showing.seed
        if showing.seed is None:
            break
