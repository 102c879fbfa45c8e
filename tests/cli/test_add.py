import pytest

from flashtree.decks.library import BUILTIN_FOLDER
from flashtree.decks.reader import read_deck


def cards_in(path):
    return read_deck(path.read_bytes(), "").cards


def test_a_new_deck_is_created(run, home):
    arguments = ["-q", "Gini: why # so?", "-a", "no", "--id", "why", "--tag", "a", "--tag", "b"]
    result = run("add", "ml/trees", *arguments, "--typed", "--hint", "h")
    [card] = cards_in(home / "decks" / "ml" / "trees.yaml")
    assert (result.status, "Created" in result.err) == (0, True)
    assert (card.id, card.question, card.answer) == ("why", "Gini: why # so?", "no")
    assert (card.tags, card.typed, *card.hints) == (("a", "b"), True, "h")


def test_what_is_not_given_is_asked_for(run, write_deck):
    path = write_deck("trees", "# Mine\ncards: []\n")
    run("add", "trees", input="one?\n1\n")
    run("add", "trees", "-q", "two?", input="2\n")
    run("add", "trees", input="The {{c1::third}}\n")
    assert [card.answer or card.cloze for card in cards_in(path)] == ["1", "2", "The {{c1::third}}"]
    assert path.read_text().startswith("# Mine\n")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["-q", "q"], 2, "answer is blank"),
        (["-q", "q", "-a", "a", "--id", "taken"], 1, "`taken`"),
        (["-q", "q", "-a", "a", "--choice", "b", "--choice", "c"], 1, "not one of the choices"),
        (["--cloze", "no blank"], 1, "no blank"),
    ],
)
def test_a_faulty_card_is_not_added(run, write_deck, arguments, status, words):
    text = "- {id: taken, question: a, answer: b}\n"
    path = write_deck("trees", text)
    result = run("add", "trees", *arguments)
    assert (result.status, path.read_text()) == (status, text)
    assert words in result.err


def test_a_repeated_question_gets_a_warning(run):
    run("add", "trees", "-q", "q", "-a", "a")
    assert "same question" in run("add", "trees", "-q", "q", "-a", "b").err


def test_a_built_in_deck_is_copied_first(run, home):
    (home / "config.yaml").unlink()
    builtin = BUILTIN_FOLDER / "decision-trees.yaml"
    shipped = builtin.read_bytes()
    assert "Copied" in run("add", builtin.stem, "-q", "Mine?", "-a", "yes").err
    assert cards_in(home / "decks" / builtin.name)[-1].question == "Mine?"
    assert builtin.read_bytes() == shipped
