import pytest

from flashtree.replies.verdict import Outcome
from flashtree.snippets.show import show
from tests.cards.course import CARDS, FUNCTIONS
from tests.cards.wrong_solutions import SLIPS


@pytest.mark.parametrize("key", FUNCTIONS)
def test_the_tests_pass_the_solution_and_fail_plausible_slips(key, runner):
    card = CARDS[key]
    solution, slips = card.snippet.exercise.solution.text, SLIPS[card.id]
    assert len(slips) >= 2
    for seed in range(2):
        expected = show(card, "", seed, runner).expected
        assert expected.judge(solution).outcome is Outcome.RIGHT
        for right, wrong in slips:
            assert right in solution
            assert expected.judge(solution.replace(right, wrong)).outcome is Outcome.WRONG, wrong
