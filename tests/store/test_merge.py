import random
import shutil

import pytest

from tests.decks_for_tests import GOOD, numbered

FIELDS = ("box", "due", "reviews", "lapses", "suspended")


@pytest.fixture
def on(run, tmp_path, monkeypatch):
    """Run a command on the machine of that name."""

    def call(machine, *arguments, input=""):
        monkeypatch.setenv("FLASHTREE_HOME", str(tmp_path / machine))
        result = run("--decks", tmp_path / machine / "decks", *arguments, input=input)
        assert result.status == 0, result.err
        return result

    return call


def give_deck(tmp_path, machine, text, name="deck"):
    (tmp_path / machine / "decks").mkdir(parents=True, exist_ok=True)
    (tmp_path / machine / "decks" / f"{name}.yaml").write_text(text)


def state(on, machine):
    return {card["key"]: [card[f] for f in FIELDS] for card in on(machine, "list", "--json").json}


def send(on, tmp_path, sender, receiver):
    on(sender, "progress", "backup", tmp_path / "sent.db", "--force")
    return on(receiver, "progress", "merge", tmp_path / "sent.db")


def reviews(on, machine):
    return sum(card["reviews"] for card in on(machine, "list", "--json").json)


@pytest.mark.parametrize("seed", range(5))
def test_merging_in_either_order_or_twice_gives_one_state_with_every_review(
    seed, on, tmp_path, clock
):
    chance, answered = random.Random(seed), 0
    for machine in "ab":
        give_deck(tmp_path, machine, numbered(5) + "- {question: Q, answer: A, reverse: true}\n")
    for _ in range(14):
        machine, other = chance.sample("ab", 2)
        action = chance.choice(["study"] * 5 + ["suspend", "resume", "reset", "merge"])
        if action == "study":
            keys = "".join(
                chance.choice(["\n1\n", "\n2\n", GOOD, "\n4\n", "u\n"]) for _ in range(5)
            )
            before = reviews(on, machine)
            on(machine, "study", input=keys)
            answered += reviews(on, machine) - before
        elif action == "merge":
            send(on, tmp_path, other, machine)
        else:
            on(machine, "progress", action, f"item-{chance.randrange(5)}")
        clock.advance(chance.choice([0, 0, 1, 5]))

    for machine in "ab":
        on(machine, "progress", "backup", tmp_path / f"{machine}.db")
    on("a", "progress", "merge", tmp_path / "b.db")
    on("b", "progress", "merge", tmp_path / "a.db")
    merged = state(on, "a")
    assert state(on, "b") == merged
    assert reviews(on, "a") == answered
    assert "0 new log records" in on("a", "progress", "merge", tmp_path / "b.db").out
    send(on, tmp_path, "b", "a")
    assert state(on, "a") == merged


def test_an_answer_that_was_undone_after_it_was_sent_is_undone_on_both(on, tmp_path, clock):
    for machine in "ab":
        give_deck(tmp_path, machine, numbered(1))
    clock.set("2035-01-01 12:00")
    on("a", "study", input=GOOD)
    send(on, tmp_path, "a", "b")
    clock.set("2027-01-01 12:00")
    on("a", "progress", "rewind", "--yes")
    send(on, tmp_path, "b", "a")
    send(on, tmp_path, "a", "b")
    assert reviews(on, "a") == reviews(on, "b") == 0


def test_a_card_reworded_on_one_machine_is_suggested(on, tmp_path, clock):
    give_deck(tmp_path, "a", "- {question: Captial of France?, answer: Paris}\n")
    give_deck(tmp_path, "b", "- {question: Capital of France?, answer: Paris}\n", "geo")
    on("a", "study", input=GOOD)
    clock.advance(4)
    on("b", "study", input=GOOD)
    send(on, tmp_path, "a", "b")
    assert reviews(on, "b") == 1
    on("b", "progress", "relink", "--suggested")
    (card,) = on("b", "list", "--json").json
    assert (card["box"], card["reviews"]) == (4, 2)


def test_progress_that_arrives_before_its_deck_waits_for_it(on, tmp_path):
    give_deck(tmp_path, "a", numbered(1))
    (tmp_path / "b/decks").mkdir(parents=True)
    on("a", "study", input=GOOD)
    assert "kept as orphans: 1 card" in send(on, tmp_path, "a", "b").out
    shutil.copy(tmp_path / "a/decks/deck.yaml", tmp_path / "b/decks")
    assert state(on, "b") == state(on, "a")


def test_a_relink_travels_with_a_merge(on, tmp_path):
    for machine in "ab":
        give_deck(tmp_path, machine, "- {question: Old, answer: one}\n")
    on("a", "study", input=GOOD)
    send(on, tmp_path, "a", "b")
    for machine in "ab":
        give_deck(tmp_path, machine, "- {id: new, question: Unlike it, answer: two}\n")
    on("a", "progress", "relink", "deck/old", "new")
    send(on, tmp_path, "a", "b")
    assert on("b", "list", "--json").json[0]["box"] == 3
    assert on("b", "progress", "orphans", "--json").json == []


def test_an_unrelated_deck_with_the_same_name_and_ids_takes_nothing(on, tmp_path):
    give_deck(tmp_path, "a", "- {id: intro, question: Capital of France?, answer: Paris}\n")
    give_deck(tmp_path, "b", "- {id: intro, question: What is a monad?, answer: A burrito}\n")
    on("a", "study", input=GOOD)
    send(on, tmp_path, "a", "b")
    assert reviews(on, "b") == 0


@pytest.mark.parametrize("studied_here", [0, 1])
def test_a_deck_that_shares_some_cards_takes_nothing_from_one_to_come(studied_here, on, tmp_path):
    give_deck(tmp_path, "a", numbered(4), "geo")
    give_deck(tmp_path, "b", numbered(2) + numbered(2, "topic"), "quiz")
    on("a", "study", input=GOOD * 2)
    on("b", "study", input=GOOD * studied_here)
    send(on, tmp_path, "a", "b")
    assert [each["suggested"] for each in on("b", "progress", "orphans", "--json").json] == [
        None
    ] * 2
    give_deck(tmp_path, "b", numbered(1) + numbered(3, "other"), "later")
    assert reviews(on, "b") == studied_here
    give_deck(tmp_path, "b", numbered(4), "geo")
    assert state(on, "a").items() <= state(on, "b").items()
    assert reviews(on, "b") == studied_here + 2


def test_a_deck_under_another_name_is_known_by_most_of_its_cards(on, tmp_path):
    give_deck(tmp_path, "a", numbered(3), "geo")
    give_deck(tmp_path, "b", numbered(3).replace("What is item 0", "Name it"), "world")
    on("a", "study", input=GOOD * 3)
    send(on, tmp_path, "a", "b")
    assert reviews(on, "b") == 3


def test_a_deck_that_was_poured_into_a_larger_one_is_suggested(on, tmp_path):
    give_deck(tmp_path, "a", numbered(2), "geo")
    give_deck(tmp_path, "b", numbered(6), "all")
    on("a", "study", input=GOOD * 2)
    assert "relink --suggested" in send(on, tmp_path, "a", "b").err
    assert reviews(on, "b") == 0
    on("b", "progress", "relink", "--suggested")
    assert reviews(on, "b") == 2
