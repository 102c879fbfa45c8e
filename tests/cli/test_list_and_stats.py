import re

import pytest

from tests.decks_for_tests import AGAIN, GOOD, numbered


def test_list_gives_every_field_and_runs_no_code(cards, write_deck):
    path = write_deck(
        "a/b", "tags: [t]\ncards:\n- {id: c, question: '{{ x }}?', answer: No, code: 1/0}\n"
    )
    assert cards()["a/b/c"] == {
        "key": "a/b/c",
        "deck": "a/b",
        "question": "{{ x }}?",
        "answer": "No",
        "tags": ["t"],
        "box": 0,
        "due": None,
        "reviews": 0,
        "lapses": 0,
        "leech": False,
        "suspended": False,
        "file": str(path),
        "line": 3,
    }


def test_list_filters(run, cards, write_deck, clock):
    write_deck("deck", numbered(3) + "- {id: e, question: Qué día?, answer: 100%, tags: [es]}\n")
    run("study", input="\n2\n" + GOOD + "!\n")
    clock.advance(2)
    filters = {
        ("--due",): ["item-0"],
        ("--new",): ["item-2", "e"],
        ("--suspended",): ["item-2"],
        ("--tag", "es"): ["e"],
        ("--search", "DIA que"): ["e"],
        ("--search", "%"): ["e"],
        ("--leeches",): [],
    }
    for arguments, ids in filters.items():
        assert list(cards(*arguments)) == [f"deck/{id}" for id in ids]
    assert "box 2, today" in run("list").out


@pytest.fixture
def history(run, write_deck, clock):
    """Ten days on which one card is missed, after a first day on which another is passed."""
    write_deck("hard", numbered(1, "riddle"))
    write_deck("[i]easy", numbered(2))
    run("study", "[i]easy", "--limit", 1, input="\n4\n")
    for _ in range(10):
        run("study", "hard", input=AGAIN + GOOD)
        clock.advance(1)


def test_stats_counts_what_happened(run, history):
    stats = run("stats", "--json").json
    assert [stats[key] for key in ("cards", "new", "due", "leeches", "reviews")] == [3, 1, 1, 1, 21]
    assert (stats["streak"], stats["retention"]) == (10, 0)
    assert [box["cards"] for box in stats["boxes"]] == [1, 0, 0, 0, 1, 0, 0, 0, 0, 0]
    assert {day: due for day, due in stats["forecast"].items() if due} == {
        "2027-03-11": 1,
        "2027-03-15": 1,
    }
    assert [(card["key"], card["lapses"]) for card in stats["hardest"]] == [("hard/riddle-0", 9)]
    assert run("stats", "[i]easy", "--json").json["calendar"] == {"2027-03-01": 1}


@pytest.mark.parametrize("columns", [40, 60, 120])
def test_stats_fits_the_terminal(run, history, monkeypatch, columns):
    from flashtree.terminal.console import out

    monkeypatch.setattr(out, "_width", columns)
    text = run("stats", "--all").out
    assert max(map(len, (text + run("stats").out).splitlines())) <= columns
    assert "leech" in text and "Streak: 10 days" in text and (columns < 60 or "[i]easy" in text)


def test_stats_gives_a_mistake_once_and_no_empty_months(run, write_deck, clock):
    card = "{question: 'Twice 3? Yes | No', expect: 6, mistakes: {5: You added.}, tags: [a, b]}"
    write_deck("deck", f"- {card}\n" + numbered(1))
    run("study", "--limit", 1, input="5\n\n")
    assert run("stats").out.count("You added.") == 1
    text = run("stats", "--all").out
    assert text.count("You added.") == 1 and "as for a" in text
    assert "once" in text and "Twice 3?" in text and "Yes | No" not in text
    assert "Feb" in text and "Oct" not in text


def test_stats_leaves_out_empty_boxes_and_keeps_charts_for_all(run, history):
    assert "Boxes" not in run("stats").out
    assert re.findall(r"^ +(\d+) +\d+d ", run("stats", "--all").out, re.MULTILINE) == ["1", "5"]


def test_a_tag_that_only_covers_whole_decks_is_not_listed(run, write_deck):
    cards = (
        "- {question: A, answer: a, tags: [Wide, part]}\n- {question: B, answer: b, tags: [wide]}"
    )
    write_deck("one", cards)
    write_deck("two", "- {question: C, answer: c, tags: [part]}")
    for text in (run("stats").out, run("stats", "--all").out):
        assert "part" in text and "wide" not in text.lower()
    assert len(run("stats", "--json").json["topics"]) == 2


def test_recalled_is_the_same_for_a_topic_a_deck_and_the_whole(run, write_deck, clock):
    write_deck("deck", "- {question: A, answer: a, tags: [t]}\n- {question: B, answer: b}")
    run("study", "--tag", "t", input=AGAIN + GOOD)
    run("study", "--cram", "--tag", "t", input=GOOD)
    clock.advance(1)
    run("study", "--tag", "t", input=GOOD)
    stats = run("stats", "--json").json
    assert {each["recalled"] for each in (stats, *stats["topics"], *stats["decks"])} == {2 / 3}
    assert stats["retention"] == stats["decks"][0]["retention"] == 1
    assert run("stats", "--all").out.count("67% of 3") == 3 and "67% of 3" in run().out


def test_stats_leaves_out_a_course_that_waits_unless_it_is_named(run, write_deck, home):
    (home / "config.yaml").unlink()
    write_deck("mine", numbered(2))
    assert not re.search("gini|decision-trees", run("stats", "--all").out)
    assert run("stats", "--json").json["cards"] == 2
    assert "gini" in run("stats", "decision-trees", "--all").out
    run("study", "decision-trees", input="?\n1\nq\n")
    assert run("stats", "--json").json["cards"] > 200


def test_stats_names_the_points_that_are_missed_again_and_again(run, write_deck):
    write_deck("deck", "- {id: why, question: Why?, key_points: [Always, Lately, Once, Never]}")

    def missed(*tries):
        for made in tries:
            run("study", "--cram", input=f"\n{made}\n")
        stats = run("stats", "--json").json
        assert stats["mistakes"] == []
        return [(each["point"], each["times"]) for each in stats["missed_points"]]

    assert missed("2 4") == []
    assert missed("3 4", "3 4") == [("Always", 3), ("Lately", 2)]
    assert "3× Always  deck/why" in run("stats").out and "Once" not in run("stats", "--all").out
    assert missed("1 3 4") == [("Lately", 3)]
