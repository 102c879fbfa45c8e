import pytest

from flashtree.decks.faces import Face, faces_of
from flashtree.decks.model import Card
from flashtree.text.templates import Placeholder, expressions_in, fill


def cloze(text):
    return faces_of(Card("id", 1, cloze=text))


def test_a_reversed_list_answer():
    card = Card("id", 1, question="q", answer=("a", "b\nc"), reverse=True)
    bullets = "- a\n- b\n  c"
    assert faces_of(card) == (Face("", "q", bullets, bullets), Face("reverse", bullets, "q", "q"))


def test_each_number_is_a_face():
    assert cloze("{{c10::a}} {{c2::b::hint}} {{c10::c}}") == (
        Face("c2", "a **[hint]** c", "b", "a **b** c"),
        Face("c10", "**[...]** b **[...]**", "a, c", "**a** b **c**"),
    )


def test_a_blank_in_a_formula_stays_apart_on_its_siblings_too():
    _, second = cloze(r"$\frac{{c1::a+b}}{2} = {{c2::m}}$")
    assert second.question == r"$\frac{a+b}{2} = {[\ldots]}$"


def test_nested_blanks():
    outer, inner = cloze("{{c1::the {{c2::mean::what}} value::phrase}}.")
    assert (outer.question, outer.answer) == ("**[phrase]**.", "the mean value")
    assert (inner.question, inner.answer) == ("the **[what]** value.", "mean")


@pytest.mark.parametrize(
    "hidden", [r"$\frac{a}{b^{2}}$", r"\frac{a}{b}", r"$\{a\}$", "{{ x[::2] }}", "if (x) {"]
)
def test_braces_inside_a_blank(hidden):
    [face] = cloze(f"So {{{{c1::{hidden}}}}} holds.")
    assert (face.question, face.answer) == ("So **[...]** holds.", hidden)


@pytest.mark.parametrize(
    ("text", "question", "revealed"),
    [
        ("`a.{{c1::fit}}(X)`", "`a.[...](X)`", "`a.fit(X)`\n\n→ `fit`"),
        ("```\nx = {{c1::1}}\n```", "```\nx = [...]\n```", "```\nx = 1\n```\n\n→ `1`"),
        ("$x^{{c1::2}}$", r"$x^{[\ldots]}$", "$x^2$\n\n→ $2$"),
        (r"$\alpha{{c1::x}}$", r"$\alpha{[\ldots]}$", "$\\alpha{x}$\n\n→ $x$"),
        (r"${{c1::\pi}}r$", r"${[\ldots]}r$", "$\\pi r$\n\n→ $\\pi$"),
        ("$x^{{c1::10}}$", r"$x^{[\ldots]}$", "$x^{10}$\n\n→ $10$"),
        (r"$\text{a {{c1::b}}}$", r"$\text{a [...]}$", "$\\text{a b}$\n\n→ $\\text{b}$"),
        ("un{{c1::bias}}ed", "un[...]ed", "unbiased\n\n→ bias"),
        ("$5 or {{c1::six}} $7", "$5 or **[...]** $7", "$5 or **six** $7"),
    ],
)
def test_emphasis_is_left_out_where_it_would_show_as_asterisks(text, question, revealed):
    [face] = cloze(text)
    assert (face.question, face.revealed) == (question, revealed)


@pytest.mark.parametrize(
    ("inside", "expression", "spec"),
    [
        ("x", "x", ""),
        ("x:.3f", "x", ".3f"),
        ("xs[1:3]", "xs[1:3]", ""),
        ("{'a:': 1}['a:']:>5", "{'a:': 1}['a:']", ">5"),
    ],
)
def test_a_placeholder_splits_like_an_f_string(inside, expression, spec):
    assert expressions_in(f"a {{{{ {inside} }}}} b") == [Placeholder(expression, spec)]


def test_filling_leaves_latex_blanks_and_values_alone():
    values = {Placeholder("a"): r"\1 {{ b }}", Placeholder("b"): "2"}
    text = r"\frac{{{ a }}}{{x}} {{c1::{{ b }}}}"
    assert fill(text, values) == r"\frac{\1 {{ b }}}{{x}} {{c1::2}}"
