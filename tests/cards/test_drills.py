from pathlib import Path

import pytest
import yaml

from flashtree.replies.verdict import Outcome
from flashtree.snippets.full_python import needs_full_python
from flashtree.snippets.showing import show
from tests.cards.drill_solvers import reply_to

DECK = Path(__file__).parents[2] / "cards" / "tree-drills.yaml"
DRILLS = [card["id"] for card in yaml.load(DECK.read_bytes(), yaml.BaseLoader)["cards"]]
SEEDS = range(50)


def test_there_are_twenty_drills_and_all_run_in_the_sandbox(builtin):
    drills = builtin["tree-drills"].values()
    assert [needs_full_python(card) for card in drills] == [None] * 20


@pytest.mark.parametrize("drill", DRILLS)
def test_drill(drill, builtin, runner):
    showings = [show(builtin["tree-drills"][drill], "", seed, runner) for seed in SEEDS]
    assert len({showing.question.markdown for showing in showings}) >= 15
    for showing in showings:
        expected = showing.expected
        assert expected.judge(expected.model_reply()).outcome is Outcome.RIGHT
        assert expected.judge(reply_to(drill, showing.question.markdown)).outcome is Outcome.RIGHT
        assert expected.mistakes
        for mistake in expected.mistakes:
            verdict = expected.judge(mistake.reply.model_reply())
            assert verdict.outcome is Outcome.WRONG
            assert mistake.diagnosis.advice in verdict.mistake.advice
