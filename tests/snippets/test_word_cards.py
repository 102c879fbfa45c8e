"""Deck defaults, reversed cards and the order of choices, from the deck's text to a verdict."""

import pytest

from flashtree.decks.reader import read_deck
from flashtree.snippets.show import show
from tests.replies.making import outcome

CARS = """
typed: vocabulary
reverse: true
cards:
  - {question: das Auto, answer: car, hint: It starts with c.}
  - {question: der Wagen, answer: "car, carriage"}
  - {question: das Haus, answer: house}
  - {question: Explain the dative., answer: It marks the receiver., typed: false, reverse: false}
  - {question: Two and two?, expect: 2 + 2}
  - {cloze: "Ich {{c1::bin}} hier."}
"""


def cards_of(text):
    deck = read_deck(text.encode(), "deck.yaml")
    assert not deck.problems
    return deck.cards


def test_a_decks_defaults_reach_the_cards_that_can_take_them():
    settings = [(card.vocabulary, card.reverse) for card in cards_of(CARS)]
    assert settings == [*[(True, True)] * 3, (False, False), (False, False), (True, False)]


@pytest.mark.parametrize(
    ("reply", "verdict"), [("das Auto", "right"), ("der Wagen", "again"), ("das Haus", "wrong")]
)
def test_another_cards_word_for_the_same_prompt_is_asked_again(reply, verdict, runner):
    expected = show(cards_of(CARS)[0], "reverse", 0, runner).expected
    assert outcome(expected, reply) == verdict


def test_a_hint_shows_forwards_only(runner):
    card = cards_of(CARS)[0]
    assert show(card, "", 0, runner).hints
    assert not show(card, "reverse", 0, runner).hints


@pytest.mark.parametrize("answer", ["answer: oak", "expect: '\"oak\"'"])
def test_choices_stay_in_order_only_if_asked(answer, runner):
    def orders(keys):
        [card] = cards_of(f"- {{question: Which?, choices: [elm, oak, ash], {answer}{keys}}}")
        return {show(card, "", seed, runner).expected.options for seed in range(8)}

    assert orders(", shuffle: false") == {("elm", "oak", "ash")}
    assert len(orders("")) > 1


@pytest.mark.parametrize("note", ["form: plural", "constant: 3.14", "shuffle: riffle"])
def test_a_note_under_a_new_key_leaves_the_card_as_it_was(note, runner):
    deck = read_deck(f"- {{question: Kinder, answer: children, typed: yes, {note}}}".encode(), "d")
    assert outcome(show(deck.cards[0], "", 0, runner).expected, "children") == "right"
