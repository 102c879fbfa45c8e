import csv
import json

import pytest

from flashtree.decks.reader import read_deck

WRITTEN = r"""
    tags: [all]
    cards:
      - question: =HYPERLINK("x")
        answer: '-2+3'
        hint: "'=guarded"
        notes: '["not", "a list"]'
      - id: '007'
        question: |
          Ünïcode, "quotes", a<br>b &nbsp; and $x^{2}$
          ```
          if x:

              go()
          ```
        answer: '010'
        reverse: true
        tags: [two words, 'a,b']
      - {question: Primaries?, answer: [red, 'green, or so'], typed: true}
      - {question: Pick, choices: [x, y, z], answer: y, mistakes: {x: Too early}}
      - {question: Pi?, answer: '3.14', accept: [22/7], tolerance: 1%}
      - {question: Spell it, answer: Aa, typed: exact}
      - {cloze: '{{c1::$e^{x^{2}}$::power}} and {{c2::y}}', notes: More}
    """

LIVE = """
    - id: sum
      question: What is {{ a }} over 3?
      code: |
        import random
        a = random.choice(range(1, 3000, 3))
      expect: a / 3
      decimals: 2
      answer: Divide {{ a }}.
    - cloze: Twice {{ n }} is {{c1::{{ 2 * n }}}}.
      code: n = 4
    - question: What does this print?
      code: print(6 * 7)
      show_code: true
      expect: output
    - question: The larger?
      code: a, b = 2, 9
      choices: ['{{ a }}', '{{ b }}']
      expect: max(a, b)
    """


def cards_of(path):
    deck = read_deck(path.read_bytes(), "")
    assert not deck.problems
    return [card._replace(line=0, mistakes=[m[:2] for m in card.mistakes]) for card in deck.cards]


@pytest.mark.parametrize("suffix", ["apkg", "csv", "tsv", "json"])
def test_an_export_imports_back_as_the_same_cards(run, write_deck, tmp_path, suffix):
    deck, exported = write_deck("folder/mine", WRITTEN), tmp_path / f"out.{suffix}"
    before = deck.read_bytes()
    assert run("export", "folder/mine", "-o", exported).out == f"Exported 7 cards to {exported}.\n"
    assert run("import", exported, "-o", tmp_path / "back.yaml").err == ""
    assert cards_of(tmp_path / "back.yaml") == cards_of(deck)
    assert "7 unchanged" in run("import", exported).out
    assert deck.read_bytes() == before


def test_no_cell_is_a_formula(run, write_deck, tmp_path):
    write_deck("mine", WRITTEN)
    run("export", "mine", "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["question"], rows[0]["answer"]) == ('\'=HYPERLINK("x")', "'-2+3")
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_live_cards_are_filled_in_the_same_way_each_time(run, write_deck, tmp_path):
    write_deck("live", LIVE)
    for name in ("a.json", "b.json"):
        assert run("export", "live", "-o", tmp_path / name).status == 0
    assert (tmp_path / "a.json").read_text() == (tmp_path / "b.json").read_text()
    third, twice, printed, larger = json.loads((tmp_path / "a.json").read_text())
    number = int(third["question"].split()[2])
    assert (third["answer"], third["notes"]) == (f"{number / 3:.2f}", f"Divide {number}.")
    assert twice["cloze"] == "Twice 4 is {{c1::8}}."
    assert (printed["question"][-16:], printed["answer"]) == ("print(6 * 7)\n```", "42")
    assert (sorted(larger["choices"]), larger["answer"]) == (["2", "9"], "9")
    assert "4 kept" in run("import", tmp_path / "a.json").out


def test_json_holds_progress(run, write_deck, tmp_path):
    write_deck("mine", "- {id: a, question: b, answer: c, reverse: true}")
    run("study", input="\n3\n")
    run("export", "-o", tmp_path / "out.json")
    [card] = json.loads((tmp_path / "out.json").read_text())
    states = [(each["variant"], each["box"], each["reviews"]) for each in card["progress"]]
    assert (card["key"], states) == ("mine/a", [("", 3, 1), ("reverse", 0, 0)])


def test_faulty_and_untrusted_cards_are_named_and_left_out(run, write_deck, tmp_path):
    write_deck(
        "mine",
        """\
        - {question: Sound, answer: yes}
        - {question: Broken}
        - {question: Fails, code: x = 1 / 0, expect: x}
        - {question: Untrusted, code: import os, python: full, expect: '1'}
        """,
    )
    result = run("export", "mine", "-o", tmp_path / "out.json")
    assert result.status == 1
    assert all(f"mine.yaml:{line}:" in result.err for line in (2, 3, 4))
    assert len(json.loads((tmp_path / "out.json").read_text())) == 1
    run("export", "mine", "-o", tmp_path / "out.json", "--force", "--trust")
    assert len(json.loads((tmp_path / "out.json").read_text())) == 2


def test_no_file_is_overwritten_without_force(run, write_deck, tmp_path):
    write_deck("mine", WRITTEN)
    (tmp_path / "out.csv").write_text("mine")
    assert run("export", "mine", "-o", tmp_path / "out.csv").status == 1
    assert (tmp_path / "out.csv").read_text() == "mine"
    assert run("export", "mine", "-o", tmp_path / "out.csv", "--force").status == 0
    assert run("export", "mine", "-o", tmp_path / "out.pdf").status == 2
