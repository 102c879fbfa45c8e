"""Each fault names its line, cause and fix, and costs only its own card."""

import random

import pytest

from flashtree.decks.model import BrokenCard
from flashtree.decks.reader import read_deck

BEFORE = "cards:\n  - question: first\n    answer: one\n"
AFTER = '  - question: last\n    answer: a 5"\n'


def read(text):
    return read_deck(text.encode(), "deck.yaml")


def only_problem_in(card):
    """The card starts on line 4."""
    deck = read(f"{BEFORE}{card}\n{AFTER}")
    assert [card.question for card in deck.cards] == ["first", "last"]
    [problem] = deck.problems
    assert problem.severity == "error"
    return problem


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Count the # of rows", "drops `# of rows`"),
        ("Use # for comments", "drops `# for comments`"),
        ("#fff", "drops `#fff`"),
        ("!important", "`!important` as a tag"),
        ("&mut self", "`&mut` as an anchor"),
        ("*args", "`*args` as an alias"),
        ("**bold** text", "answer: '**bold** text'"),
        (r'"\frac{1}{2}"', r"`\frac`"),
        (r'"$\theta$"', r"`\theta`"),
        (r'"$\nu$"', r"`\nu`"),
        (r'"\sum x"', r"`\sum`"),
        (r'"C:\temp"', r"`\temp`"),
        ("Gini: 0.5", "answer: 'Gini: 0.5'"),
        ("{{ n }} rows?", "answer: '{{ n }} rows?'"),
        ("{{ n }}", "single quotes"),
        ("`x` is", "backtick"),
        ("@property", "answer: '@property'"),
        ("%d", "answer: '%d'"),
        ("[x] done", "answer: '[x] done'"),
        ("'it's'", "answer: 'it''s'"),
        ('"left open', "never closes"),
        ("- 1", "answer: '- 1'"),
        (">5", "single quotes"),
        ("|x| + 1", "answer: '|x| + 1'"),
        ("[f(a, b), c]", "comma after `f(a`"),
        ("[1,000, 2,000]", "comma after `1`"),
        ("bell\x07", "U+0007"),
        ("", "no answer"),
    ],
)
def test_a_yaml_pitfall_is_explained(text, words):
    problem = only_problem_in(f"  - question: q\n    answer: {text}")
    assert problem.line == 5
    assert words in problem.message


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("gini  # a comment", "gini"),
        ("0.5 # roughly", "0.5"),
        ("'Count the # of rows' # a comment", "Count the # of rows"),
        (r'"one\ntwo \\frac"', "one\ntwo \\frac"),
        ("!!str 010", "010"),
        ("'wrapped\n      note: text'", "wrapped note: text"),
    ],
)
def test_what_only_looks_like_a_pitfall_is_no_fault(typed, text):
    deck = read(f"cards:\n  - question: q\n    id: 0 # generated\n    answer: {typed}\n")
    assert (deck.problems, deck.cards[0].answer) == ((), text)


@pytest.mark.parametrize("answer", ["Steps\n    - x\n    - y", "1. x\n    2. y"])
def test_a_list_that_yaml_would_run_together_is_a_warning(answer):
    [problem] = read(f"- question: q\n  answer: {answer}\n").problems
    assert (problem.line, problem.severity) == (3, "warning")
    assert "put `|`" in problem.message


def test_a_likely_comment_after_one_space_is_only_a_warning():
    deck = read("- question: Why? # reword this\n  answer: a\n")
    assert [problem.severity for problem in deck.problems] == ["warning"]
    assert deck.cards[0].question == "Why?"


@pytest.mark.parametrize(
    ("card", "line", "words"),
    [
        ("  - question: q\n\tanswer: a", 5, "tab"),
        ("  - question: q\n\xa0\xa0\xa0\xa0answer: a", 5, "U+00A0"),
        ("  - question: q\n      answer: a", 5, "line up"),
        ("   - question: q\n     answer: a", 4, "out of line"),
        ("  -question: q\n   answer: a", 4, "dash and a space"),
        ("  - question: q\n    answer:a", 5, "colon and a space"),
        ("  - question: q\n    answer:\xa0a", 5, "U+00A0"),
        ("  - question：q\n    answer：a", 4, "U+FF1A"),
        ("  * question: q\n    answer: a", 4, "`-` in place of `*`"),
        ("  – question: q\n    answer: a", 4, "`-` in place of `–`"),
        ("  - question: q\n    // check\n    answer: a", 5, "starts with `#`"),
        ("  - question: q\n    answer: a\n    tags: [x, y", 6, "End it with `]`"),
        ("  - question: q\n    answer: ```py\n      x\n      ```", 5, "needs a `|`"),
        ("  - question: q\n    answer:\n      ```py\n      x\n      ```", 6, "put `|`"),
        ("  - question: |\n      q\n      answer: a", 4, "indented into the question"),
        ("  - just text", 4, "not a card"),
        ("  - answer: a", 4, "no question"),
        ("  - question: q\n    anwser: a", 5, "Did you mean `answer`?"),
        ("  - {question: q, answer: a, type: true}", 4, "Did you mean `typed`?"),
        ("  - {question: q, answer: this, or that}", 4, "comma inside braces"),
        ("  - question: q\n    Front: r\n    answer: a", 5, "line 5 repeats `question` on line 4"),
        ("  - {question: q, answer: a, reverse: maybe}", 4, "`true` or `false`"),
        ("  - {question: q, expect: a, decimals: -1}", 4, "whole number"),
        ("  - {question: q, expect: a, tolerance: nan}", 4, "`1%`"),
        ("  - {question: q, expect: a, reverse: true}", 4, "needs an `answer`"),
        ("  - {question: q, answer: a, show_code: true}", 4, "Add `code:`"),
        ("  - {question: q, answer: a, id: a/b}", 4, "no `/`"),
        ("  - {question: q, answer: a, choices: [a]}", 4, "from 2 to 26"),
        ("  - {question: q, answer: a, choices: [a, b, a]}", 4, "Two choices read `a`"),
        ("  - {question: q, answer: ginni, choices: [gini, b]}", 4, "Did you mean 'gini'?"),
        ("  - question: q\n    expect: a\n    code:\n      a = 1\n      b = 2", 7, "`|`"),
        ("  - question: q\n    expect: a\n    claims:\n      a: 1\n      a: 2", 8, "on line 7"),
        ("  - question: The {{c1::mean}}", 4, "`cloze`"),
        ("  - cloze: no blank", 4, "no blank"),
        ("  - cloze: The {{c1::mean}", 4, "never closed"),
        ("  - cloze: The {{c1::mean}} or {{c2:median}}", 4, "two colons"),
        ("  - cloze: The {{c1::mean}}\n    question: q", 5, "put `- `"),
    ],
)
def test_a_broken_card_is_explained(card, line, words):
    problem = only_problem_in(card)
    assert problem.line == line
    assert words in problem.message


@pytest.mark.parametrize("indent", ["    ", "  ", ""])
def test_a_missing_dash_names_both_lines(indent):
    deck = read(f"{BEFORE}{indent}question: second\n{indent}answer: two\n{AFTER}")
    assert any("line 4 repeats `question` on line 2" in p.message for p in deck.problems)
    assert [card.question for card in deck.cards] == ["last"]
    assert BrokenCard("", "second", 4) in deck.broken_cards or not deck.readable


def test_a_repeated_id_names_both_lines_and_neither_card_takes_its_progress():
    deck = read("- id: x\n  question: a\n  answer: b\n- question: c\n  id: x\n  answer: d\n")
    [problem] = deck.problems
    assert "line 5 repeats the one on line 1" in problem.message
    assert (deck.cards, deck.broken_cards) == ((), (("x", "a", 1), ("x", "c", 4)))


def test_every_fault_is_found_in_one_pass():
    deck = read(
        "title: Trees: an introduction\n"
        "meta: &base {hint: shared}\n"
        "cards:\n"
        "  - id: one\n    question: `a`\n    answer: b: c\n    hnit: d\n"
        "  - question: two\n    answer: @e\n"
        "  - question: sound\n    answer: f\n    <<: *base\n"
        "tags: [late]\n"
    )
    assert [problem.line for problem in deck.problems] == [1, 5, 6, 7, 9]
    assert [(card.line, *card.hints, card.tags) for card in deck.cards] == [
        (10, "shared", ("late",))
    ]
    assert (deck.broken_cards, deck.readable) == ((("one", "", 4), ("", "two", 8)), True)


def test_a_broken_card_that_cannot_be_named_holds_back_the_decks_progress():
    assert not read(f"{BEFORE}  - question: Count the # of rows\n    answer: a\n").readable


def test_a_broken_setup_leaves_out_only_the_cards_with_code():
    deck = read(f"setup: |\n  a\n b\n{BEFORE}  - question: live\n    expect: a\n")
    assert [card.question for card in deck.cards] == ["first"]
    assert deck.broken_cards == (BrokenCard("", "live", 7),)


def test_an_unknown_key_is_one_warning_however_many_cards_have_it():
    deck = read("".join(f"- type: markdown\n  front: q{n}\n  back: a\n" for n in range(28)))
    [warning] = deck.problems
    assert (len(deck.cards), warning.severity) == (28, "warning")
    assert "27 more" in warning.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{BEFORE}  - question: First\n    answer: two\n", "line 2 asks the same"),
        (f"{BEFORE}meta:\n{AFTER}", "under `meta` are not studied"),
        (f"{BEFORE}drafts:\n{AFTER}", "under `drafts` are not studied"),
        ("- question: q\n  answer: |\n    a\n    - question: r\n", "looks like a card"),
        ("- question: Is it {{n}}?\n  expect: n\n", "{{ n }}"),
        ("- question: q\n  answer: a\n  decimals: 0\n", "does nothing"),
    ],
)
def test_a_likely_slip_is_a_warning(text, words):
    problems = read(text).problems
    assert {problem.severity for problem in problems} == {"warning"}
    assert any(words in problem.message for problem in problems)


def test_one_question_about_different_code_is_no_duplicate():
    assert not read(
        "- {question: q, code: a, answer: a}\n- {question: q, code: b, answer: b}"
    ).problems


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bajar: to descend\nborrar: to erase\n", "flashtree import"),
        ("question: q\nanswer: a\n", "not in a list"),
        (f"flashcards:\n{AFTER}", "`cards`"),
        (f"title: t\n{AFTER}", "Put `cards:` above"),
        (f"cards: []\n{AFTER}", "Delete what follows"),
        (f"{BEFORE}=======\n{AFTER}", "merge conflict"),
        (f"```yaml\n{BEFORE}", "Markdown fence"),
        ("some notes", "not a list of cards"),
    ],
)
def test_a_file_of_the_wrong_shape_is_explained(text, words):
    [problem] = read(text).problems
    assert problem.severity == "error"
    assert words in problem.message


def test_no_slip_of_the_fingers_makes_a_card_vanish_silently():
    rng = random.Random(0)
    card = "  - question: middle\n    answer: two\n"
    for _ in range(1500):
        at = rng.randrange(len(card) - 1)
        slip = rng.choice([*"-:'\"[]{}&*!|>%@`,?\\\t\n ", ": ", "- ", ""])
        text = f"{BEFORE}{card[:at]}{slip}{card[at + rng.randrange(2) :]}{AFTER}"
        deck = read(text)
        assert len(deck.cards) == 3 or deck.problems, text
        assert "last" in [card.question for card in deck.cards], text
