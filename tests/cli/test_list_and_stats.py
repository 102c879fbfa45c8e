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
    text = run("stats").out
    assert max(map(len, text.splitlines())) <= columns
    assert "leech" in text and "Streak: 10 days" in text and (columns < 60 or "[i]easy" in text)


def test_stats_gives_a_mistake_once_and_no_empty_months(run, write_deck, clock):
    card = "{question: 'Twice 3? Yes | No', expect: 6, mistakes: {5: You added.}, tags: [a, b]}"
    write_deck("deck", f"- {card}\n")
    run("study", input="5\n\n")
    text = run("stats").out
    assert text.count("You added.") == 1 and "as for a" in text
    assert "once" in text and "Twice 3?" in text and "Yes | No" not in text
    assert "Feb" in text and "Oct" not in text
