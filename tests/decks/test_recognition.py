import pytest

from flashtree.decks.identity.recognition import CardSnapshot, recognise


def card(question, answer, id="", place="here", lost=False, detail=""):
    return CardSnapshot(place, "deck", id, "", question, answer, detail, lost)


def pairs(before, after):
    return recognise(dict(enumerate(before)), dict(enumerate(after)))


@pytest.mark.parametrize(
    ("old", "new", "answer"),
    [
        ("What is the captial of France?", "What is the capital of France?", "Paris"),
        ("What is the capital of France?", "Which city is France's capital?", "Paris"),
        ("Is 7 prime", "Is 7 a prime number?", "yes"),
        ("Is a tree non-parametirc?", "Is a tree non-parametric?", "yes"),
        ("Waht is 2+2?", "What is 2+2?", "4"),
        ("法国的首都是哪里？", "法国的首都是什么？", "巴黎"),
        ("How mant bits in a byte?", "How many bits in a byte?", "8"),
        ("When did WW2 end?", "In what year did WW2 end?", "1945"),
        ("Which port does SSH use?", "Which port does SSH listen on?", "port 22"),
        ("What is the capitol of France?", "What is the capital of France?", "Paris"),
        ("How many legs does a spider have?", "How many legs has a spider got?", "8"),
        ("What is the largest planet?", "What is the biggest planet?", "Jupiter"),
        ("What does CPU stand for?", "What is CPU short for?", "Central processing unit"),
        ("Who wrote Hamlet?", "Who is the author of Hamlet?", "Shakespeare"),
        ("Which command lists files?", "Which command shows files?", "ls"),
        ("Capital of Franc?", "Capital of France?", "Paris"),
        ("Is the sky blu?", "Is the sky blue?", "yes"),
        ("ete", "été", "summer"),
        ("der Hunt", "der Hund", "dog"),
        ("法国的首都是哪里", "法国的首都是哪里呢？", "巴黎"),
        ("What does Gini 0 mean?", "Explain a Gini of 0.", "Every sample has the same class."),
    ],
)
def test_a_reworded_question_with_the_same_answer_is_the_same_card(old, new, answer):
    assert pairs([card(old, answer)], [card(new, answer)]) == {0: 0}


@pytest.mark.parametrize(
    ("old", "new", "answer"),
    [
        ("Is 7 prime?", "Is 11 prime?", "yes"),
        ("Is Iran in Asia?", "Is Iraq in Asia?", "yes"),
        ("Is a cat a mammal?", "Is a dog a mammal?", "Yes."),
        ("Is Python dynamically typed?", "Is Python garbage collected?", "yes"),
        ("What is 2+2?", "What is 2*2?", "4"),
        ("What is 6 - 2?", "What is 2 - 6 + 8?", "4"),
        ("Is Iceland in Europe?", "Is Ireland in Europe?", "yes"),
        ("Which continent is Gambia in?", "Which continent is Zambia in?", "Africa"),
        ("Is a tree parametric?", "Is a tree non-parametric?", "yes"),
        ("Is the sky blue?", "Is the sky not blue?", "yes"),
        ("Is York a city?", "Is New York a city?", "yes"),
        ("What color is the sky?", "What color is the sea?", "blue"),
        (
            "What does Gini 0 mean?",
            "What does entropy 0 mean?",
            "Each sample there shares one class",
        ),
        ("Is C garbage collected?", "Is C++ garbage collected?", "no"),
        ("Is `x == y` symmetric?", "Is `x != y` symmetric?", "yes"),
        ("¿Es el perro un mamífero?", "¿Es el gato un mamífero?", "verdadero"),
        ("猫は動物ですか", "犬は動物ですか", "はい"),
        ("Time complexity of quicksort?", "Time complexity of mergesort?", "O(n log n)"),
        ("Who painted Sunflowers?", "Who painted The Starry Night?", "Vincent Willem van Gogh"),
        ("Who wrote the famous play Hamlet?", "Who wrote the famous play Macbeth?", "Shakespeare"),
        ("What is the capital of France?", "What is the largest city of France?", "Paris"),
        ("What type does `len` return?", "What type does `ord` return?", "an integer"),
    ],
)
def test_another_question_with_the_same_answer_is_another_card(old, new, answer):
    assert pairs([card(old, answer)], [card(new, answer)]) == {}


def test_two_rewordings_of_one_card_are_ambiguous():
    after = [
        card("Capital of France, today?", "Paris"),
        card("Capital of France, in 1900?", "Paris"),
    ]
    assert pairs([card("Capital of France?", "Paris")], after) == {}


def test_an_id_carries_a_card_through_a_rewrite():
    assert pairs([card("Old?", "old", "gini")], [card("Wholly new?", "other", "gini")]) == {0: 0}


def test_an_id_and_a_rare_answer_carry_a_reworded_card_to_another_deck():
    moved = card("Name the Danish prince's creator.", "Shakespeare", "hamlet", "there")
    assert pairs([card("Who wrote Hamlet?", "Shakespeare", "hamlet")], [moved]) == {0: 0}


def test_a_number_does_not_vouch_for_a_decks_only_card():
    assert pairs([card("Dog?", "perro", "1")], [card("Iron?", "Fe", "1")]) == {}


def test_text_outranks_renumbered_ids():
    before = [card("Red?", "rot", "1"), card("Blue?", "blau", "2")]
    after = [card("Green?", "grün", "1"), card("Red?", "rot", "2"), card("Blue?", "blau", "3")]
    assert pairs(before, after) == {1: 0, 2: 1}


@pytest.mark.parametrize("place", ["here", "elsewhere"])
def test_an_unrelated_deck_with_the_same_name_and_ids_inherits_nothing(place):
    before = [card("Is ice cold?", "yes", "1"), card("What is a cell?", "A unit of life", "2")]
    after = [card("Is C typed?", "yes", "1", place), card("What is a heap?", "A tree", "2", place)]
    assert pairs(before, after) == {}


def test_a_moved_deck_takes_its_rewritten_cards_along():
    before = [card("Red?", "rot", "1"), card("Blue?", "blau", "2")]
    after = [card("Red?", "rot", "1", "there"), card("The sky's colour?", "Blau", "2", "there")]
    assert pairs(before, after) == {0: 0, 1: 1}


def test_cards_that_differ_only_in_code_are_told_apart():
    one, other = (card("What does this print?", "")._replace(detail=n) for n in "12")
    assert pairs([one, other], [other, one]) == {0: 1, 1: 0}


def test_many_reworded_cards_that_share_an_answer_each_find_their_own():
    before = [card(f"Is {n} odd?", "yes") for n in range(1, 600, 2)]
    after = [card(f"Is {n} an odd number?", "yes") for n in range(1, 600, 2)]
    assert pairs(before, after) == {n: n for n in range(300)}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (("What is X?", "It is Y."), ("What is\nX?", "It is\nY.")),
        (("Capital of Peru", "lima"), ("Capital of Peru?", "Lima.")),
        (("What does len do?", "It counts"), ("What does `len` do?", "It **counts**")),
        (("été", "café"), ("e\u0301te\u0301", "cafe\u0301")),
        (("Capital of Frnace?", "Pariss"), ("Capital of France?", "Paris")),
    ],
)
def test_both_sides_can_be_tidied_at_once(old, new):
    assert pairs([card(*old)], [card(*new)]) == {0: 0}


def test_words_that_differ_by_a_letter_on_both_sides_are_other_words():
    assert pairs([card("hermano", "fratello")], [card("hermana", "fratella")]) == {}


def test_similar_cards_fixed_together_each_find_their_own():
    before = [card("Is a tupel mutable?", "no"), card("Is a named tupel mutable?", "no")]
    after = [card("Is a named tuple mutable?", "no"), card("Is a tuple mutable?", "no")]
    assert pairs(before, after) == {0: 1, 1: 0}


def test_a_lookalike_of_a_card_that_vanished_earlier_is_new():
    old = card("Capital of Peru?", "Lima", lost=True)
    assert pairs([old], [card("Colonial capital of Peru?", "Lima")]) == {}


def test_a_stock_question_is_known_by_its_code():
    def prints(*codes):
        return [card("What does this print?", "", detail=f"print({code})") for code in codes]

    assert pairs(prints("1+1"), prints("'abc'.upper()")) == {}
    assert pairs(prints("1+1", "'abc'.upper()"), prints("'abcd'.upper()", "1+10")) == {0: 1, 1: 0}


def test_an_id_alone_carries_nothing_into_a_deck_replaced_outright():
    before = [card("Capital of France?", "Paris", "intro"), card("Of Peru?", "Lima", "end")]
    after = [card("What is a monad?", "A burrito", "intro"), card("A functor?", "A map", "end")]
    assert pairs(before, after) == {}
    assert pairs([before[0]._replace(lost=True)], after) == {}


def test_an_id_alone_carries_nothing_where_ids_were_renumbered():
    before = [card("Capital of France?", "Paris", "1"), card("Capital of Peru?", "Lima", "2")]
    after = [card("Capital of Spain?", "Madrid", "1"), before[1]._replace(id="3")]
    assert pairs(before, after) == {1: 1}


def test_swapping_the_sides_of_a_reversed_card_keeps_each_direction():
    def both_ways(question, answer):
        forward = card(question, answer, "word")
        return [forward, forward._replace(variant="reverse")]

    assert pairs(both_ways("dog", "perro"), both_ways("perro", "dog")) == {0: 1, 1: 0}
