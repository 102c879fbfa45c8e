"""Equations, inequalities, arbitrary constants and forms."""

import pytest

from flashtree.decks.model import Mistake, Variable
from flashtree.replies.scratch import Scratch
from flashtree.replies.verdict import UnreadableReply
from flashtree.text.document import Document
from tests.replies.making import expecting, outcome, rows, written


def over(names):
    return tuple(map(Variable, names.split()))


def judged(answer, reply, names, **keys):
    expected = expecting(answer, variables=over(names), **keys)
    assert expected.unfairness() is None
    assert expected.accepts(Document(f"${expected.model_latex()}$").plain)
    return outcome(expected, reply)


@pytest.mark.parametrize(
    ("answer", "reply", "verdict"),
    rows("""
        x^2 + y^2 = 1 | x+y=1 | wrong
        x^2 + y^2 = 1 | 1 | wrong
        x^2 + y^2 = 1 | x^2 + y^2 | wrong
        x^2 + y^2 = 1 | r = 1 | again
        x^2 + y^2 = 1 | x^2+y^2-1=0 | right
        x^2 + y^2 = 1 | 3 - 3y² == 3x² | right
        x^2 + y^2 = 1 | 1/(x^2 + y^2) = 1 | right
        x^2 + y^2 = 1 | x(x^2 + y^2) = x | wrong
        x^2 + y^2 = 1 | y = sqrt(1 - x^2) | wrong
        x^2 + y^2 = 1 | x^2 + y^2 <= 1 | wrong
        x^2 + y^2 = 1 | 0 = 0 | wrong
        x^2 + y^2 = 1 | x = x | wrong
        x^2 + y^2 = 1 | 0(x^2 + y^2 - 1) = 0 | wrong
        x^2 + y^2 = 1 | X^2 + y^2 = 1 | again
        x^2 + y^2 = 1 | x^2 + y^2 = 1 = 1 | again
        x^2 + y^2 = 1e-60 | x^2 + y^2 = 0 | wrong
        y = 3x - 5 | (y - 1)/(x - 2) = 3 | right
        y = 3x - 5 | x = (y + 5)/3 | right
        y = 3x - 5 | 3x - 5 | right
        y = 3x - 5 | y(x) = 3x - 5 | right
        xy = 1 | Xy = 1 | again
        y = 3x - 5 | pi y = pi(3x - 5) | right
        y = 3x - 5 | y^2 = 3x - 5 | wrong
        y = 3x - 5 | Y^2 = 3x - 5 | again
        y = 3x - 5 | x = 3x - 5 | wrong
        y = 1/x | xy = 1 | right
        xy = 1 | y = x^-1 | right
        xy = 1 | 1 | wrong
        y = e^x/2 | 2y - exp(x) = 0 | right
        y = x/3 | y = 0.333x | once
        y = (x + 1)^2 = x^2 + 2x + 1 | y - 1 = x(x + 2) | right
        x = 2 | 2 | right
        x = 2 | x^2 = 4 | wrong
        x = 2 | x = 2 or x = 3 | wrong
    """),
)
def test_an_equation(answer, reply, verdict):
    assert judged(answer, reply, "x y") == verdict


@pytest.mark.parametrize(
    ("answer", "reply", "verdict"),
    rows("""
        x<=1 | x>=1 | wrong
        x<=1 | x<1 | wrong
        x<=1 | 1 | wrong
        x<=1 | x = 1 | wrong
        x<=1 | 1 ≥ x | right
        x<=1 | -2x >= -2 | right
        x<=1 | (-inf, 1] | right
        x<=1 | x < 1 or x = 1 | right
        x<=1 | x^3 <= 1 | right
        x<=1 | x <= 1 + 1e-30 | wrong
        x<=1 | -1e30 < x <= 1 | wrong
        2 < x <= 5 | (2, 5] | right
        2 < x <= 5 | (2,5] | right
        2 < x <= 5 | x ∈ (2; 5] | right
        2 < x <= 5 | 5 >= x > 2 | right
        2 < x <= 5 | x > 2 and x <= 5 | right
        2 < x <= 5 | (x - 5)/(x - 2) <= 0 | right
        2 < x <= 5 | (2, 3) U [3, 5] | right
        2 < x <= 5 | (2, 3) U (3, 5] | wrong
        2 < x <= 5 | (x - 5)(x - 2) <= 0 | wrong
        2 < x <= 5 | [2, 5] | wrong
        2 < x <= 5 | (2, 5) | wrong
        2 < x <= 5 | (5, 2] | wrong
        2 < x <= 5 | x > 2 or x <= 5 | wrong
        2 < x <= 5 | x > 2, x <= 5 | again
        2 < x <= 5 | 2 < y <= 5 | again
        2 < x <= 5 | 2 < x <= | again
        (2, 5) | |x - 3.5| < 1.5 | right
        (-∞, -2) ∪ (2, ∞) | x^2 > 4 | right
        (-∞, -2) ∪ (2, ∞) | x in (-oo, -2) ∪ (2, +oo) | right
        (-∞, -2) ∪ (2, ∞) | -2 > x > 2 | wrong
        x != 3 | x < 3 or x > 3 | right
        x != 3 | (x - 3)^2 > 0 | right
        x != 3 | (-inf, inf) | wrong
        (-inf, inf) | x^2 >= 0 | right
        (-inf, inf) | x/x > 0 | wrong
        {0} ∪ [1, inf) | x^2(x - 1) >= 0 | right
        x = 2 or x = -2 | x^2 = 4 | right
        x = 2 or x = -2 | x = 2 | wrong
        x < ln(3) | x < 2 ln(sqrt(3)) | right
        x < ln(3) | e^x < 3 | again
        x < sqrt(2) | x < 1.414 | once
        x < sqrt(2) | x < 1.4142135623730951 | right
        -sqrt(2) <= x <= sqrt(2) | x^2 <= 2 | right
        x != sqrt(2) | x^2 - 2 sqrt(2) x + 2 > 0 | right
        x < 0.3 | x < 0.1 + 0.2 | right
        x < 0 | x < i | again
        x < 0 | x < 1/0 | again
    """),
)
def test_an_inequality(answer, reply, verdict):
    assert judged(answer, reply, "x") == verdict


@pytest.mark.parametrize(
    ("answer", "reply", "verdict"),
    rows("""
        x + y < 1 | y < 1 - x | right
        x + y < 1 | y <= 1 - x | wrong
        x + y < 1 | y > 1 - x | wrong
        x > y | x/y > 1 | wrong
        x > y | (y, inf) | right
        x > 1 | (1, inf) | again
        x > 1 | x > 1 and y > 0 | wrong
        x^2 + y^2 <= 1 | y^2 - 1 <= -x^2 | right
        x^2 + y^2 <= 1 | |x| + |y| <= 1 | wrong
        x^2 + y^2 < 1e-60 | x^2 + y^2 < 2e-60 | wrong
        y > e^x | y - exp(x) > 0 | right
        y > e^x | ln(y) > x | again
        y <= sqrt(x) | y^2 <= x | wrong
        x/y >= 0 | xy >= 0 | wrong
    """),
)
def test_an_inequality_in_two_variables(answer, reply, verdict):
    assert judged(answer, reply, "x y") == verdict


def test_a_range_limits_where_inequalities_are_compared():
    expected = expecting("0 <= p < 0.1", variables=(Variable("p", (0, 1)),))
    replies = ("p < 0.1", "0 < p < 0.1", "p < 0.2")
    assert [outcome(expected, reply) for reply in replies] == ["right", "wrong", "wrong"]


@pytest.mark.parametrize(
    ("answer", "reply", "verdict"),
    rows("""
        tan(x)^2/2 + C | sec(x)^2/2+C | right
        tan(x)^2/2 + C | sec(x)^2/2 | wrong
        tan(x)^2/2 + C | sec(x)^2/2 + 0C | wrong
        tan(x)^2/2 + C | sec(x)^2 + C | wrong
        tan(x)^2/2 + C | C | wrong
        tan(x)^2/2 + C | tan(x)^2/2 + c | right
        tan(x)^2/2 + C | tan(x)^2/2 + K | again
        sin(x)^2 + C | (C - cos(2x))/2 + 7 | right
        sin(x)^2 + C | sin(x)^2 + C x | wrong
        sin(x)^2 + C | C sin(x)^2 | wrong
        sin(x)^2 + C | sin(x)^2 + C + 1e-30x | wrong
        ln|x| + C | ln|C x| | right
        ln|x| + C | ln(x) + C | once
        C e^(2x) | exp(2x) C | right
        C e^(2x) | C e^(2x) + 5 | wrong
        C e^(2x) | e^(2x) + C | wrong
        y^2 = x^2 + C | x^2/2 - y^2/2 = C | right
        y^2 = x^2 + C | x^2 + y^2 = C | wrong
        y^2 = x^2 + C | y^2 = x^2 | wrong
    """),
)
def test_an_arbitrary_constant(answer, reply, verdict):
    assert judged(answer, reply, "x y", constant="C") == verdict


def test_a_missing_constant_is_named_and_a_likely_one_suggested():
    integral = expecting("x^2 + C", variables=over("x"), constant="C")
    assert integral.prompt() == "a formula in x, with the constant C"
    assert integral.judge("x^2").note == "The constant C is missing."
    assert integral.warning() is None
    assert "constant: C" in expecting("x^2 + C", variables=over("x C")).warning()[1]
    assert "constant: C" in expecting("x^2 + C", variables=over("x")).unfairness()
    assert "does not have" in expecting("x^2", variables=over("x"), constant="C").warning()[1]


@pytest.mark.parametrize(
    ("form", "answer", "reply", "verdict"),
    rows("""
        factored | (x + 2)(x + 3) | (3 + x)(x + 2) | right
        factored | (x + 2)(x + 3) | (-x - 2)(-3 - x) | right
        factored | (x + 2)(x + 3) | x^2 + 5x + 6 | once
        factored | (x + 2)(x + 3) | x(x + 5) + 6 | once
        factored | (x + 2)(x + 3) | 1(x^2 + 5x + 6) | once
        factored | (x + 2)(x + 3) | (x + 1)(x + 6) | wrong
        factored | x(x - 1)(x + 1) | x(x^2 - 1) | once
        factored | (x + 1)^2 | (x + 1)(x + 1) | right
        factored | (x + 1)^2 | (x^2 + 2x + 1)^1 | once
        factored | (x^2 - 2)(x^2 + 1) | (1 + x^2)(x^2 - 2) | right
        factored | 3(2x + 3) | 6x + 9 | once
        factored | 3(2x + 3) | 6(x + 3/2) | right
        factored | (x - y)(x + y) | x^2 - y^2 | once
        factored | (x + 1)/((x - 1)(x + 2)) | (x + 1)/(x^2 + x - 2) | once
        factored | e^x (x + 1) | x e^x + e^x | once
        factored | (x - 1)(x - 2) = 0 | x^2 - 3x + 2 = 0 | once
        expanded | x^2 + 5x + 6 | 6 + 5x + x*x | right
        expanded | x^2 + 5x + 6 | (x + 2)(x + 3) | once
        expanded | x^2 + 5x + 6 | x^2 + 2x + 3x + 6 | once
        expanded | x^2 + 5x + 6 | x(x + 5) + 6 | once
        expanded | x^2 + 5x + 6 | x^2 + 6x + 5 | wrong
        expanded | x^2/2 + x | (x^2 + 2x)/2 | once
        expanded | x^2 + 2xy + y^2 | (x + y)^2 | once
        expanded | x^2 + 2 + 1/x^2 | x^-2 + x^2 + 2 | right
    """),
)
def test_a_form(form, answer, reply, verdict):
    assert judged(answer, reply, "x y", form=form, question="Rewrite x^2 + 5x + 6.") == verdict


@pytest.mark.parametrize(
    ("answer", "keys", "reason"),
    [
        ("x^2 - 1", {"form": "factored"}, "is not factored"),
        ("(x + 1)^2", {"form": "expanded"}, "is not expanded"),
        ("sin(x) > 0", {}, "cannot be solved"),
        ("x = y = 2x", {}, "one = sign"),
        ("(x - 1e9)^2 + (y - 1e9)^2 < 1", {}, "Give the variables ranges"),
    ],
)
def test_an_answer_that_cannot_be_judged_is_explained(answer, keys, reason):
    assert reason in expecting(answer, variables=over("x y"), **keys).unfairness()


@pytest.mark.parametrize(
    ("latex", "prompt", "model"),
    rows(r"""
        $x^2 + y^2 = 1$ | an equation in x and y | x^2 + y^2 = 1
        $2 < x \le 5$ | an inequality in x and y | 2 < x <= 5
        $x \in (-\infty, 1] \cup \{3\}$ | an inequality in x and y | x <= 1 or x = 3
        $x < -1$ or $x \geq \frac{1}{2}$ | an inequality in x and y | x < -1 or x >= 1/2
        $P(X > x) = e^{-x}$ | a formula in x and y | e^(-x)
    """),
)
def test_an_answer_in_latex_is_shown_whole(latex, prompt, model):
    expected = written(latex, variables=over("x y"))
    assert (expected.prompt(), expected.model_reply()) == (prompt, model)


def test_the_questions_own_inequality_is_no_reply():
    expected = expecting("x < 2", variables=over("x"), question="Solve 2x + 3 < 7 for x.")
    replies = ("2x + 3 < 7", "7 > 3 + 2x", "x < 2")
    assert [outcome(expected, reply) for reply in replies] == ["again", "again", "right"]


def test_a_mistake_may_be_an_inequality_and_an_end_a_scratch_value():
    flipped = (Mistake("x > -2", "Dividing by a negative number turns the sign.", 1),)
    expected, scratch = written("x < -2", variables=over("x"), mistakes=flipped), Scratch()
    assert "turns the sign" in expected.judge("(-2, inf)").mistake.advice
    scratch.work("k = -6/3")
    assert outcome(expected, "x < k", scratch) == "right"


@pytest.mark.parametrize(
    "reply",
    [
        "(x + y + 1)^39 (x - y)^39 < 0",
        "x^39 + x + 1 < 0",
        "|x| + |x + 1| + |x + 2| + |x + 3| + |x + 4| < 9",
        "x < 9^9^9",
        "((1e300^40)^40)^40 x < 1",
        "(" * 200 + "x < 1" + ")" * 200,
    ],
)
def test_work_without_end_is_refused(reply):
    with pytest.raises(UnreadableReply):
        expecting("x < y", variables=over("x y")).judge(reply)


def test_judging_stops_when_its_time_is_up(monkeypatch):
    expected = expecting("x + 12345", variables=over("x"))
    assert expected.unfairness() is None
    monkeypatch.setattr("flashtree.replies.maths.sampling._SECONDS", -1)
    with pytest.raises(UnreadableReply, match="too long"):
        expected.judge("12345 + x")


@pytest.mark.parametrize(
    ("question", "answer", "reply", "verdict"),
    rows("""
        Solve -2x + 1 > 7. | x < -3 | 1 - 2x > 7 | once
        Solve -2x + 1 > 7. | x < -3 | -2x > 6 | once
        Solve -2x + 1 > 7. | x < -3 | -3 > x | right
        Solve 1 < 2x + 3 ≤ 7. | -1 < x <= 2 | -2 < 2x <= 4 | once
        Solve x² - 7x + 10 ≤ 0. | 2 <= x <= 5 | (x - 2)(x - 5) <= 0 | once
        Solve x² - 7x + 10 ≤ 0. | 2 <= x <= 5 | [2, 5] | right
        Solve x² = 4. | x = 2 or x = -2 | |x| = 2 | once
        Solve 2x + 6 = 16. | x = 5 | 2x = 10 | once
        Solve 2x + 6 = 16. | x = 5 | 10/2 | right
        Solve y = 3x - 5 for x. | x = (y + 5)/3 | y = -5 + 3x + 0 | once
        Solve y = 3x - 5 for x. | x = (y + 5)/3 | y/3 + 5/3 = x | right
        Give the line through (0, 1) that is parallel to y = 2x. | y = 2x + 1 | y - 2x = 1 | right
    """),
)
def test_where_the_question_shows_an_equivalent_relation_the_reply_must_be_solved(
    question, answer, reply, verdict
):
    assert judged(answer, reply, "x y" if "y" in answer else "x", question=question) == verdict


def test_a_mistake_may_be_the_answer_in_an_unfinished_form():
    half = (Mistake("x(x^2 - 1)", "A difference of squares splits.", 1),)
    expected = written("x(x - 1)(x + 1)", variables=over("x"), form="factored", mistakes=half)
    assert expected.unfairness() is None and expected.accepts("(x + 1)(x - 1)x")
    assert "squares" in expected.judge("(x^2 - 1)x").mistake.advice


@pytest.mark.parametrize("keys", [{}, {"constant": "C"}, {"form": "factored"}])
@pytest.mark.parametrize("answer", ["x + C", "x y = C", "x < y", "-inf < x < 1"])
def test_the_longest_and_the_oddest_replies_get_a_verdict_or_a_reason(answer, keys):
    expected = expecting(answer, variables=over("x y C"), **keys)
    expected.unfairness()
    chains = [sign.join("x" * 245) for sign in "+*/<="]
    for reply in (*chains, *(f"{chain}=C" for chain in chains), "comb(i, 2)", "comb(x, i)"):
        assert outcome(expected, reply) != "right"
