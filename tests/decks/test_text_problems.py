import pytest


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ("{question: 'Twice {{ n }}?', answer: a}", "`{{ n }}` is not filled in"),
        ("{question: '$x^{{ n }}$?', answer: a}", "`{{ n }}` is not filled in"),
        (r"{question: q, answer: '$\frac{a$'}", "as a { is never closed"),
        (r"{question: q, answer: a, hint: '$\left(a$'}", r"as a \left is never closed"),
        (r"{cloze: '{{c1::$a}$ b}}'}", "is shown as its source"),
        (r"{question: '$\foo$', answer: '$\foo^2$'}", r"`\foo` is not known"),
        ("{question: q, answer: a, notes: '![](gone.png)'}", "no picture or sound `gone.png`"),
        ("{question: q, answer: '[a](../out.mp3)'}", "no picture or sound `../out.mp3`"),
    ],
)
def test_check_warns_of_text_that_will_not_show_as_meant(run, write_deck, card, message):
    deck = write_deck("mine", f"- {card}")
    (deck.parent.parent / "out.mp3").touch()
    result = run("check", "mine")
    assert (result.status, " ".join(result.out.split()).count(message)) == (0, 1)


def test_check_passes_text_that_will(run, write_deck):
    deck = write_deck(
        "mine",
        r"""
        macros: ['\def\foo{f}']
        cards:
          - {question: '`{{ name }}` or $5, $\foo$', answer: '![](my%20a.png) ![](my a.png)'}
          - {question: '$\frac{{ n }}{{ n }}$ ![]({{ n }}.png)', code: n = 1, expect: n}
          - {cloze: '$\frac{{c1::a}}{{c2::b}}$ ![](https://example.org/a.png)'}
        """,
    )
    (deck.parent / "my a.png").touch()
    assert run("check", "mine", "--json").json["problems"] == []
