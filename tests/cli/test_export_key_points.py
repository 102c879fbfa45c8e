"""Key points in `run-example`, on a practice sheet, and through each export and back."""

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from flashtree.decks.reader import read_deck
from flashtree.exchange.anki.own_notes import original_card, with_original

DECK = r"""
    macros: ['\newcommand{\half}{\frac{1}{2}}']
    cards:
      - id: bare
        question: Explain bagging.
        key_points: ['=Bootstrap: "rows", again', "two\nlines", 'About $\half$', '010']
      - {id: single, question: Explain stumps., key_points: One split}
      - {id: both, question: Forest, answer: Woods, reverse: true, key_points: [Canopy]}
      - id: live
        question: Explain depth {{ n }}.
        code: n = 3
        key_points: ['{{ 2 ** n }} leaves', Greedy]
        notes: Aside
      - id: parts
        question: Take {{ n }}.
        code: n = 70
        parts:
          - {question: 'Twice?', expect: 2 * n}
          - {question: 'Why?', key_points: ['{{ n }} doubles', Evenness]}
    """
POINTS = ("Bootstrap", "One split", "Canopy", "8 leaves", "70 doubles")


@pytest.fixture(autouse=True)
def deck(write_deck):
    return write_deck("deck", DECK)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "apkg"])
def test_points_come_back_from_an_export(suffix, run, tmp_path):
    out, back = tmp_path / f"out.{suffix}", tmp_path / "back.yaml"
    assert run("export", "deck", "-o", out).status == 0
    assert run("import", out, "-o", back).status == 0
    deck = read_deck(back.read_bytes(), str(back))
    bare, single, both, live, parts = deck.cards
    assert deck.problems == ()
    assert bare.key_points == (
        '=Bootstrap: "rows", again',
        "two\nlines",
        r"About $\frac{1}{2}$",
        "010",
    )
    assert (single.answer, single.key_points) == ("", ("One split",))
    assert (both.answer, both.reverse, both.key_points) == ("Woods", True, ("Canopy",))
    assert (live.answer, live.key_points, live.notes) == ("", ("8 leaves", "Greedy"), "Aside")
    assert "**Part 2**\n- 70 doubles\n- Evenness" in parts.answer


def test_an_import_leaves_out_points_that_are_blank_or_clash(run, tmp_path):
    source, back = tmp_path / "in.json", tmp_path / "back.yaml"
    good = [f'{{"question": "good {n}", "key_points": ["p"]}}' for n in range(3)]
    bad = ['"key_points": [" "]', '"key_points": ["p"], "typed": true', '"key_points": [["p"]]']
    items = good + [f'{{"question": "bad", {keys}}}' for keys in bad]
    source.write_text(f"[{', '.join(items)}]")
    run("import", source, "-o", back)
    deck = read_deck(back.read_bytes(), str(back))
    assert (len(deck.cards), deck.problems) == (3, ())


def test_a_sheet_leaves_room_and_lists_the_points_in_its_key(run, tmp_path):
    run("export", "deck", "-o", tmp_path / "sheet.html")
    paper, key = (tmp_path / "sheet.html").read_text().split("Answer key")
    assert paper.count('class="space explanation"') == 5
    assert [point for point in POINTS if point in paper or point not in key] == []
    assert "<li>8 leaves</li>" in key and "<mfrac>" in key


def test_anki_lists_the_points_on_the_back_only(run, tmp_path):
    run("export", "deck", "-o", tmp_path / "out.apkg")
    collection = Collection(str(tmp_path / "collection.anki2"))
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=f"{tmp_path}/out.apkg"))
    cards = [collection.get_card(number) for number in collection.find_cards("")]
    fronts, backs = "".join(c.question() for c in cards), "".join(c.answer() for c in cards)
    collection.close()
    assert len(cards) == 6 and "<li>8 leaves</li>" in backs
    assert [point for point in POINTS if point in fronts or point not in backs] == []


@pytest.mark.parametrize(
    ("edit", "answer", "points"),
    [
        ({"Front": "Reworded"}, None, ["a"]),
        ({"Back": "<ul><li>b</li><li>b</li><li>c<br>d</li></ul>"}, "", ["b", "b", "c\nd"]),
        ({"Back": "Short<ul><li>b</li></ul>"}, "Short", ["b"]),
        ({"Back": "No list"}, "No list", []),
    ],
)
def test_an_edit_in_anki_reaches_the_points(edit, answer, points):
    values = {"Front": "q", "Back": "<ul><li>a</li></ul>"}
    card = original_card(with_original(values, {"question": "q", "key_points": ["a"]}) | edit)
    assert (card.get("answer"), card["key_points"]) == (answer, points)


def test_run_example_shows_the_points(run):
    assert "8 leaves" in run("run-example", "deck/live").out
    assert "70 doubles" in run("run-example", "deck/parts").out
    assert run("run-example", "deck/live", "--json").json["key_points"] == ["8 leaves", "Greedy"]
