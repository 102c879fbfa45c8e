"""A card comes in as Anki shows it, or with a word on how it differs."""

from contextlib import closing
from typing import NamedTuple

import pytest
from anki.collection import Collection

from flashtree.exchange.anki.reading import read_package
from flashtree.text.document import Document
from tests.exchange.packages import add_note, add_type, export

BACK = "{{FrontSide}}<hr id=answer>{{B}}"
MEDIA = ("a.mp3", "my cell.png", "50%20off.png", "café.png", "a (2).png")


class Case(NamedTuple):
    front: str
    back: str
    fields: list
    cards: list
    named: str = ""
    css: str = ""


def basic(front, back, question, answer, named=""):
    return Case("{{A}}", BACK, [front, back], [{"question": question, "answer": answer}], named)


def furigana(css, question, answer, front="{{furigana:A}}", back=BACK, word="日[ひ]の 出[で]"):
    return Case(front, back, [word, "a"], [{"question": question, "answer": answer}], css=css)


QA = {"question": "q", "answer": "a"}
UNTIL_HOVER = "ruby rt {visibility: hidden} ruby:hover rt {visibility: visible}"
READ = "日(ひ)の出(で)"
READ_AND_ANSWERED = f"{READ}\n\n---\n\na"
CASES = {
    "hidden by the sheet": Case(
        "{{A}} <span class=secret>{{B}}</span>", BACK, ["q", "a"], [QA], css=".secret{display:none}"
    ),
    "hidden by the front's own style": Case(
        "<style>#b {visibility: hidden}</style>{{A}}<p id=b>{{B}}</p>", "{{B}}", ["q", "a"], [QA]
    ),
    "hidden by a linked sheet": Case(
        '<link rel=stylesheet href="_look.css">{{A}}<i class=gone>{{B}}</i>', BACK, ["q", "a"], [QA]
    ),
    "hidden on the front only": Case(
        "<p>{{A}}</p><p class=b>{{B}}</p>",
        "<div class=back>{{FrontSide}}</div>",
        ["q", "a"],
        [QA],
        css=".b {opacity: 0} .back .b {opacity: 1}",
    ),
    "hidden at night only": Case(
        "<span class=b>{{A}}</span>", BACK, ["q", "a"], [QA], css=".nightMode .b {display: none}"
    ),
    "furigana until hover": furigana(UNTIL_HOVER, "日の出", READ_AND_ANSWERED),
    "furigana unless hovered": furigana(
        "ruby:not(:hover) rt {opacity: 0}", "日の出", READ_AND_ANSWERED
    ),
    "furigana until the back": furigana(
        ".front rt {display: none}",
        "日の出",
        f"{READ}\na",
        front="<div class=front>{{furigana:A}}</div>",
        back="{{furigana:A}}<br>{{B}}",
    ),
    "furigana hidden by the front's own style": furigana(
        "",
        "日の出",
        READ,
        front="<style>rt {color: transparent}</style>{{furigana:A}}",
        back="{{furigana:A}}",
    ),
    "furigana written as ruby": furigana(
        UNTIL_HOVER, "日", "日(ひ)\n\n---\n\na", front="{{A}}", word="<ruby>日<rt>ひ</rt></ruby>"
    ),
    "furigana under a label": furigana(
        UNTIL_HOVER,
        "furigana: 日の出",
        READ,
        front="furigana: {{ furigana:A }}",
        back="{{furigana:A}}",
    ),
    "furigana in sight": furigana("", READ, "a"),
    "furigana hidden on other cards": furigana(
        "rt {color: red} .card2 rt {display: none}", READ, "a"
    ),
    "hidden furigana in a cloze": Case(
        "{{furigana:cloze:A}}",
        "{{furigana:cloze:A}}<br>{{B}}",
        ["日[ひ]の{{c1:: 出[で]}}", "a"],
        [{"cloze": "日の{{c1::出}}", "notes": f"{READ}\n\na"}],
        css=UNTIL_HOVER,
    ),
    "a blank in hidden furigana": Case(
        "{{cloze:A}}",
        "{{cloze:A}}",
        ["<ruby>日<rt>{{c1::ひ}}</rt></ruby>"],
        [{"cloze": "日({{c1::ひ}})", "notes": "日(ひ)"}],
        css=UNTIL_HOVER,
    ),
    "ink like the paper": basic(
        'q <span style="color: #000; background: black">a</span>', "a", "q", "a"
    ),
    "folded away": Case(
        "{{A}}<details><summary>Clue</summary>{{C}}</details>",
        BACK,
        ["q", "a", "c"],
        [{"question": "q\nClue", "answer": "a", "hint": "c"}],
    ),
    "a hidden field": Case(
        "{{A}}<div hidden>{{C}}</div>",
        BACK,
        ["q", "a", "more"],
        [QA | {"notes": "C:\nmore"}],
        "template hides",
    ),
    "a hidden sound": Case(
        '{{A}}<div style="display: none">{{C}}</div>',
        BACK,
        ["q", "a", "[sound:a.mp3]"],
        [{"question": "q [sound](media/a.mp3)", "answer": "a"}],
    ),
    "a picture in a button": Case(
        "<button onclick='zoom()'><span>{{A}}</span></button>",
        BACK,
        ['<img src="café.png"> here', "a"],
        [{"question": "![](media/café.png) here", "answer": "a"}],
        css="button {color: blue}",
    ),
    "a picture in a field's button": basic(
        'q <button><img src="café.png"></button>',
        '<button><audio src="a.mp3"></audio></button>',
        "q ![](media/café.png)",
        "[sound](media/a.mp3)",
    ),
    "a picture in a hidden button": Case(
        "{{A}}<button hidden>{{C}}</button>",
        BACK,
        ["q", "a", '<img src="café.png">'],
        [QA | {"notes": "C:\n![](media/café.png)"}],
        "template hides",
    ),
    "a button's label": Case("{{A}}<button>Show more</button>", BACK, ["q", "a"], [QA]),
    "a drawing": basic("q<svg><text>x</text></svg>", "a", "q", "a", "<svg>"),
    "a bare angle bracket": basic("is a<b so?", "a", "is a<b so?", "a", "bare"),
    "braces at a blank's end": Case(
        "{{cloze:A}}", "{{cloze:A}}", ["{{c1::{0}}}"], [{"cloze": "{{c1::{0}}}"}], "}}"
    ),
    "speech": Case("{{A}}{{tts en_US:B}}", BACK, ["q", "a"], [QA], "aloud"),
    "choices drawn by a script": Case(
        "{{A}}<div id=c></div><script>c.innerHTML = '{{C}}'</script>",
        BACK,
        ["q", "a", "a|b"],
        [QA | {"notes": "C:\na|b"}],
        "script template hides",
    ),
    "a script in a field": basic("q<script>document.write(1)</script>", "a", "q", "a", "script"),
    "a coloured word": basic('to <font color="#f00">go</font> on', "a", "to **go** on", "a"),
    "a word coloured by the sheet": Case(
        "to <span class=key>{{A}}</span>",
        BACK,
        ["go", "a"],
        [{"question": "to **go**", "answer": "a"}],
        css=".key {color: rgb(200, 0, 0)}",
    ),
    "grey is no mark": basic('<span style="color: rgb(34, 34, 34)">q</span>', "a", "q", "a"),
    "two colours": basic(
        "<font color=red>x</font> <font color=blue>y</font>", "a", "**x** **y**", "a", "colours"
    ),
    "a colour that stars cannot mark": basic(
        "1<font color=red>2</font>3", "a", "123", "a", "colour"
    ),
    "typed blanks": Case(
        "{{cloze:A}}{{type:cloze:A}}",
        "{{cloze:A}}{{type:cloze:A}}<br>{{B}}",
        ["{{c1::x}} y", "a"],
        [{"cloze": "{{c1::x}} y", "typed": True, "notes": "a"}],
    ),
    "typed without accents": Case(
        "{{A}}{{type:nc:B}}", "{{A}}<hr>{{type:nc:B}}", ["q", "a"], [QA | {"typed": True}]
    ),
    "a section for one blank": Case(
        "{{cloze:A}}{{#c2}} {{C}}{{/c2}}",
        "{{cloze:A}}{{^c2}}<br>{{B}}{{/c2}}",
        ["{{c1::x}} {{c2::y}} {{c3::z}}", "a", "c"],
        [{"cloze": "{{c1::x}} y {{c3::z}}", "notes": "a"}, {"cloze": "x {{c2::y}} z c"}],
    ),
    "only the blank": Case(
        "{{cloze:A}}",
        "{{cloze:A}}<br>{{cloze-only:A}}!",
        ["{{c1::x}} {{c2::y}}"],
        [{"cloze": "{{c1::x}} y", "notes": "x!"}, {"cloze": "x {{c2::y}}", "notes": "y!"}],
    ),
    "two cloze fields": Case(
        "{{cloze:A}}<br>{{cloze:B}}",
        "{{cloze:A}}<br>{{cloze:B}}",
        ["x is {{c1::y}}", "{{c2::y}} is x"],
        [{"cloze": "x is {{c1::y}}"}, {"cloze": "{{c2::y}} is x"}],
    ),
    "latex prose": basic(
        r"[latex]Who was Schr\"odinger? % a comment<br>Say \textbf{two} things[/latex]",
        r"[latex]One:\newline $a$ \begin{itemize}\item $x$ \item y \end{itemize}[/latex]",
        "Who was Schrödinger? Say **two** things",
        "One:\n$a$\n\n- $x$\n- y",
    ),
    "a latex formula": basic("q", "[latex]x^2[/latex]", "q", "$$x^2$$"),
    "latex that draws": basic("q", r"[latex]\tikz a[/latex]", "q", r"\tikz a", "LaTeX"),
    "media names": basic(
        '<img src="my%20cell.png"><img src="50%20off.png">',
        '<img src="cafe\u0301.png">',
        "![](media/my%20cell.png)![](media/50%2520off.png)",
        "![](media/café.png)",
    ),
    "pictures in brackets and in a list": basic(
        '(<img src="a (2).png">)',
        '<ul><li><img src="a (2).png">,</li></ul>',
        "(![](media/a%20%282%29.png))",
        "- ![](media/a%20%282%29.png),",
    ),
    "a picture on the web": basic(
        'q <img src="https://example.org/a.png">',
        "a",
        "q ![](https://example.org/a.png)",
        "a",
        "not a file",
    ),
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    with closing(Collection(str(folder / "collection.anki2"))) as collection:
        collection.media.write_data("_look.css", b".gone { display: none }")
        for name in MEDIA:
            collection.media.write_data(name, name.encode())
        for name, case in CASES.items():
            add_type(collection, name, case.front, case.back, case.css)
            add_note(collection, name, *case.fields, deck=name)
        add_note(
            collection, "Cloze", "{{c1::std:<!-- -->:cerr}} {{c2::a&#58;:b::h}}", deck="colons"
        )
        collection.export_collection_package(str(folder / "all.colpkg"), True, legacy=False)
    return read_package(folder / "all.colpkg", folder, lambda items, *_: items)


@pytest.mark.parametrize("name", CASES)
def test_a_note_comes_in_as_anki_shows_it_or_is_named(source, name):
    drafts = [draft for draft in source.drafts if draft.deck == (name,)]
    cards = [{key: value for key, value in d.fields.items() if key != "id"} for d in drafts]
    assert cards == CASES[name].cards
    doubts = " ".join(doubt for draft in drafts for doubt in draft.doubts)
    assert bool(doubts) == bool(CASES[name].named)
    assert all(word in doubts for word in CASES[name].named.split())


def test_every_linked_file_is_found(source):
    assert sorted(source.media) == sorted(MEDIA)


def test_colons_that_html_parts_start_no_hint(source):
    [cloze] = (Document(d.fields["cloze"]) for d in source.drafts if d.deck == ("colons",))
    hidden = [cloze.hidden_text(number).plain.replace("\u2060", "") for number in (1, 2)]
    assert hidden == ["std::cerr", "a::b"]
    assert cloze.hiding(1).plain.startswith("[...] a")
    assert cloze.hiding(2).plain.endswith("cerr [h]")


@pytest.fixture
def collection(tmp_path):
    with closing(Collection(str(tmp_path / "collection.anki2"))) as opened:
        yield opened


def test_the_summary_names_notes_by_reason(run, collection, tmp_path):
    spoken = add_type(collection, "Spoken", "{{A}}{{tts en_US:A}}", BACK)
    notes = [add_note(collection, spoken, f"q{number}", "a") for number in range(22)]
    plain = add_note(collection, "Basic", r"\(\frac12 \nosuch x\)", "a")
    package = export(collection, tmp_path / "a.apkg")
    preview, result = run("import", package, "--dry-run").out, run("import", package)
    assert all(f"nid:{note.id}" in preview for note in notes)
    assert f"nid:{plain.id}" not in preview
    assert "reads aloud is not spoken (22)" in result.out
    assert "and 2 more" in result.out
    assert r"\nosuch" in result.err
    assert r"\frac" not in result.err


@pytest.mark.parametrize("legacy", [False, True])
def test_definitions_become_the_decks_macros(run, home, collection, tmp_path, legacy):
    front = r"""\(\newcommand{\R}{\mathbb{R}}<br>\DeclareMathOperator{\Var}{Var}\) {{A}}
        <script>MathJax.config.tex.macros = {abs: ['\\lvert #1\\rvert', 1]};</script>"""
    header = "% \\def\\no{1}\n\\newcommand{\\N}{\\mathbb{N}}"
    add_type(collection, "Maths", front, BACK, latexPre=header)
    add_note(collection, "Maths", r"\(\R\)", r"\(\abs{\N}\)")
    result = run("import", export(collection, tmp_path / "a.apkg", legacy))
    assert (result.err, "nid" in result.out) == ("", False)
    deck = home / "decks" / "Words.yaml"
    assert deck.read_text().startswith(
        r"""title: Words
macros:
  - \newcommand{\N}{\mathbb{N}}
  - '\newcommand{\abs}[1]{\lvert #1\rvert}'
  - \newcommand{\R}{\mathbb{R}}
  - \DeclareMathOperator{\Var}{Var}
cards:"""
    )
    assert "|ℕ|" in run("study", input="\n3\n").out

    deck.write_text(deck.read_text().replace(r"\mathbb{R}", r"\mathbf{R}"))
    note = add_note(collection, "Basic", r"\(\def\half{0.5}\half\)", "a")
    result = run("import", export(collection, tmp_path / "a.apkg"))
    assert r"\mathbf{R}" in deck.read_text()
    assert r"  - \def\half{0.5}" in deck.read_text()
    assert "`macros` differ from its own (1)" in result.out
    assert str(note.id) not in result.out
