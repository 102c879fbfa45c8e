"""Other tools' Markdown and YAML."""

import pytest

from flashtree.errors import FlashtreeError
from flashtree.exchange.markdown.notes import read_markdown
from flashtree.exchange.yaml_files import read_yaml


@pytest.fixture
def markdown(tmp_path):
    return lambda text: read_markdown(text, tmp_path / "note.md")


def values(source):
    return [tuple(draft.fields.values()) for draft in source.drafts]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sol::sun\n- luna :: moon <!--SR:!2024-->", [("sol", "sun"), ("luna", "moon")]),
        ("sol:::sun", [("sol", "sun", True)]),
        ("What is `std::cerr`?::A stream", [("What is `std::cerr`?", "A stream")]),
        (
            "#flashcards\nQ: a\nA: b\n\nsol::sun\nQ: c\nA: d\nWhy?::So",
            [("sol", "sun"), ("Why?", "So"), ("a", "b"), ("c", "d")],
        ),
        ("Q: a\nA: Use\nstd::cerr\n\n```\na::b\n```", [("a", "Use\nstd::cerr\n\n```\na::b\n```")]),
        ("A {{c1::blank}}\n\nC: {{c1::a}} [0]", [("A {{c1::blank}}",), ("{{c1::a}} [0]",)]),
        ("Q: a\nA: b\nT: Monoid\nD: A semigroup", [("a", "b"), ("Monoid", "A semigroup", True)]),
        ("Q: a\nA: b\n\nP: Solve\nS: So", [("a", "b"), ("Solve", "So")]),
        ("Q: Drives?\nA: Two:\nD: data\nT: tape", [("Drives?", "Two:\nD: data\nT: tape")]),
        ("Q: a\nA: b\n\n## Next\nProse\nQ: c\nA: d\n# Last\n", [("a", "b"), ("c", "d")]),
        ("Q: a\nA: b\n# Next\nProse", [("a", "b")]),
        ("Q: a\nA: x = 1\n    # comment\ny = 2", [("a", "x = 1\n    # comment\ny = 2")]),
        ("Q: a\nA: ```sh\n\n# list\n\nls\n```", [("a", "```sh\n\n# list\n\nls\n```")]),
        ("Q: a\nA: ```\nb\nQ: c\nA: d", [("a", "```\nb"), ("c", "d")]),
        (r"C: $p \in [0, 1]$ sums to [one]", [(r"$p \in [0, 1]$ sums to {{c1::one}}",)]),
        (r"C: \([0, 1)\) is [half-open]", [("$[0, 1)$ is {{c1::half-open}}",)]),
        ("C: $E[cX] = [cE[X]]$", [("$E[cX] = {{c1::cE[X]}}$",)]),
        ("Q: [$]x[/$]\nA: [$$]y[/$$]", [("$x$", "$$y$$")]),
        ("C: $2 + 2 = [4]$", [("$2 + 2 = {{c1::4}}$",)]),
        ("Q: \\( x \\), `\\(y\\)`\nA: \\[x^2\\] \\[sic\\]", [("$x$, `\\(y\\)`", "$$x^2$$ [sic]")]),
        ("Q: a\nA: b<br>c `<!-- d -->`", [("a", "b\nc `<!-- d -->`")]),
        ("---\ntags: [a::b]\n---\nQ: a\nA: b", [("a", "b")]),
    ],
)
def test_markdown_cards(markdown, text, expected):
    assert values(markdown(text)) == expected


def test_text_that_is_passed_over_is_counted_and_named(markdown):
    source = markdown("# Title\n\nSome\nprose\n\nQ: a\nA: b\n\n## Notes\n\nMore\n")
    assert source.left_out == [
        ("line 3", "2 lines outside any card: Some"),
        ("line 11", "1 line outside any card: More"),
    ]
    assert source.remarks == ["Passed over 2 headings, such as line 1: # Title"]


@pytest.mark.parametrize(
    ("answer", "doubt"),
    [
        ("<u>b</u>", "HTML"),
        ("==b==", "highlight"),
        (r"\textbf{b}", "LaTeX"),
        ("![[cell.png]]", "[[link]]"),
        ("![](gone.png)", "missing"),
        ("```\nb\nQ: c\nA: ```\nd\n```", "`Q:` line"),
        (r"$\frac{a$", "formula"),
    ],
)
def test_a_card_that_may_differ_from_its_source_is_named(markdown, answer, doubt):
    [found] = markdown(f"Q: a\nA: {answer}").drafts[0].doubts
    assert doubt in found


def test_an_uncertain_card_is_named(markdown):
    assert markdown("C: [a [b]]").drafts[0].doubts


def test_pictures_and_macros_come_from_the_root_of_the_collection(run, home, tmp_path):
    for folder in ("img", "Bio"):
        (tmp_path / folder).mkdir()
    (tmp_path / "img" / "a.jpg").write_text("picture")
    (tmp_path / "macros.tex").write_text("\\R \\mathbb{R}\n\\sq #1^2\n")
    (tmp_path / "Bio" / "Ch1.md").write_text("Q: ![](@/img/a.jpg)\nA: $\\sq{\\R}$\n")
    run("import", tmp_path / "Bio" / "Ch1.md")
    assert (home / "decks" / "media" / "a.jpg").read_text() == "picture"
    assert "ℝ²" in run("study", input="\n3\n").out


def test_chapters_of_the_same_name_are_two_decks(run, cards, tmp_path):
    for subject in ("Bio", "Law"):
        (tmp_path / subject).mkdir()
        (tmp_path / subject / "Ch1.md").write_text(f"Q: What is a cell?\nA: {subject}\n")
        run("import", tmp_path / subject / "Ch1.md")
    found = {card["deck"]: card["answer"] for card in cards().values()}
    assert found == {"Ch1": "Bio", "Law/Ch1": "Law"}


@pytest.mark.parametrize(
    "text",
    [
        "deck: Units\nnotes:\n- {front: a, back: '\\(x\\)'}\n",
        "decks:\n- name: Units\n  cards:\n  - {Front: a, Back: $x$}\n",
    ],
)
def test_cards_under_another_key_come_in_and_the_rest_is_named(tmp_path, text):
    source = read_yaml(text, tmp_path)
    assert values(source) == [("a", "$x$")]
    assert len(source.left_out) == 1


def test_a_note_type_is_named_and_blanks_make_a_cloze(tmp_path):
    text = "cards:\n- {type: reverse, front: a, back: b}\n- {type: cloze, front: '{{c1::c}}'}\n"
    source = read_yaml(text, tmp_path)
    assert values(source) == [("a", "b"), ("{{c1::c}}",)]
    assert "`type` is ignored" in source.remarks[0]


@pytest.mark.parametrize(
    "text",
    [
        "deck: Units\nnotes:\n- {de: a, en: b}\n- {de: c, en: d}\n",
        "deck: Units\nnotes:\n- fields: {Front: a, Back: b}\n",
        "version: 1\ndecks:\n- name: Units\n  cards:\n  - {q: a, a: b}\n",
        "cards:\n- {term: a, definition: b}\n",
        "notes:\n- {front: a, back: b}\n- {text: c}\n- {text: d}\n",
    ],
)
def test_entries_with_unknown_sides_get_advice(tmp_path, text):
    with pytest.raises(FlashtreeError, match="Rename their keys"):
        read_yaml(text, tmp_path)
