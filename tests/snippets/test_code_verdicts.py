"""Wrong code fails, and differently right code passes, whatever the code gives or does."""

import json

import pytest

from flashtree.replies.verdict import Outcome
from flashtree.snippets.faults import CardFault
from flashtree.snippets.full_python import code_digest
from flashtree.snippets.show import show
from flashtree.snippets.verify import verify_card

needs_any_import = pytest.mark.sandbox("landlock", "seatbelt")
FRAME = """
import pandas as pd
df = pd.DataFrame({"team": list("ab" * 50), "pay": [float(n) for n in range(100)]})
df.loc[50, "pay"] = None
"""
NUMBERS = "import random\nxs = random.sample(range(99), random.randint(2, 9))"


@pytest.fixture
def exercise(card_from):
    def make(solution, *tests, code="", question="q", **keys):
        fields = {"question": question, "code": code, "solution": solution, "tests": tests}
        return card_from(json.dumps([fields | keys]))

    return make


@pytest.fixture
def judge_of(exercise, runner):
    return lambda *given, **keys: show(exercise(*given, **keys), "", 1, runner).expected.judge


def function(body):
    return "def f(x):\n    " + body.replace("\n", "\n    ")


def outcomes(judge, *bodies):
    return [judge(function(body)).outcome.value for body in bodies]


@needs_any_import
def test_a_table_is_compared_cell_by_cell_and_shown_at_its_first_difference(judge_of):
    judge = judge_of(function("return x.fillna(0)"), "f(df)", code=FRAME)
    right = "return x.assign(pay=x.pay.fillna(0).astype(int))"
    wrong = (
        "return x.fillna(0).iloc[::-1]",
        "return x.fillna(0)[['pay', 'team']]",
        "return x.dropna()",
    )
    assert outcomes(judge, right, *wrong) == ["right", "wrong", "wrong", "wrong"]
    assert judge(function("return x")).note.splitlines()[-7:] == [
        "  got           team  pay",
        "            48     a   48",
        "            49     b   49",
        "            50     a  NaN",
        "            51     b   51",
        "            52     a   52",
        "            (of a table of 100 × 2)",
    ]


@needs_any_import
def test_a_series_keeps_its_labels_but_not_its_name(judge_of):
    means = "x.groupby('team').pay.mean()"
    judge = judge_of(function(f"return {means}"), "f(df)", code=FRAME)
    replies = [
        f"return {means}{end}" for end in (".rename('m')", ".set_axis(['b', 'a'])", ".values")
    ]
    assert outcomes(judge, *replies) == ["right", "wrong", "wrong"]


POINT = "from dataclasses import *\n@dataclass\nclass P:\n    v: float = field(repr=False)"
NODE = "class Node:\n    def __init__(self, value, rest=None): self.value, self.rest = value, rest"


@pytest.mark.parametrize(
    ("code", "solution", "right", "wrong"),
    [
        (POINT, "P(0.3)", "P(0.1 + 0.2)", "P(0.4)"),
        (POINT, "{'k': [P(1)]}", "{'k': (P(1.0),)}", "{'k': [P(2)]}"),
        (NODE, "Node(1, Node(2))", "Node(x, Node(x + 1))", "Node(1, Node(3))"),
        ("import numpy as np", "np.arange(5000)", "range(5000)", "np.arange(5000) % 2500 * 2"),
        ("import numpy as np", "np.array([1, np.nan])", "[1, float('nan')]", "[1, 0]"),
        ("from datetime import *", "{date(2027, 1, 2)}", "{date(2027, 1, x + 1)}", "{date.min}"),
        ("from datetime import *", "timedelta(1)", "timedelta(hours=24)", "timedelta(0, 1)"),
        ("from pathlib import Path", "Path('a/b')", "Path('a') / 'b'", "Path('a')"),
        ("from enum import Enum\nC = Enum('C', 'a b')", "C.a", "C(1)", "C.b"),
        ("", "b'ab'", "bytearray(b'ab')", "\"b'ab'\""),
        ("", "'a'", "chr(97)", "'a\\n'"),
        pytest.param(
            "import sympy as s\nt = s.Symbol('t')",
            *("s.diff(t**3)", "3 * t * t", "'3*t**2'"),
            marks=needs_any_import,
        ),
        pytest.param(
            "import pandas as pd\ndays = pd.date_range('2027-01-01', periods=3)",
            *("pd.Series([1, None, 3], days)", "pd.Series([1, pd.NA, 3], days, 'Int64')"),
            "pd.Series([1, None, 3], days.shift(1))",
            marks=needs_any_import,
        ),
        pytest.param(
            "import pandas as pd",
            *("pd.cut([1], [0, 2]).value_counts()", "pd.Series([1], [pd.Interval(0, 2)])"),
            "pd.cut([1], [0, 2], right=False).value_counts()",
            marks=needs_any_import,
        ),
    ],
)
def test_values_are_compared_and_never_printouts(judge_of, code, solution, right, wrong):
    judge = judge_of(function(f"return {solution}"), "f(1)", code=code)
    assert outcomes(judge, f"return {right}", f"return {wrong}") == ["right", "wrong"]


@pytest.mark.parametrize(
    "solution",
    [
        "class f:\n    def __init__(self, x): self.x = x\n    def __repr__(self): return 'f'",
        function("return [lambda: x]"),
        function("import re\nreturn re.match('a', 'a')"),
    ],
)
def test_a_value_that_cannot_be_compared_stops_the_card(judge_of, solution):
    with pytest.raises(CardFault, match=r"`f\(1\)` gives an object .* cannot be compared"):
        judge_of(solution, "f(1)")


def test_a_long_list_is_shown_where_it_differs(judge_of):
    judge = judge_of(function("return list(range(x))"), "f(500)")
    note = judge(function("return [n * (n != 321) for n in range(x)]")).note
    assert note.split() == ["f(500)", "expected", "at", "[321]:", "321", "got", "0"]


def test_what_the_solution_prints_is_compared_on_every_test(judge_of):
    judge = judge_of(function("if x < 0: print('low', x)"), "f(-1)", "f(1)")
    replies = "print(f'low {x} ' * (x < 0))", "print('low', x)", "x < 0 and print('LOW', x)", "pass"
    assert outcomes(judge, *(f"{reply}\nreturn" for reply in replies)) == ["right"] + ["wrong"] * 3
    assert judge(function("pass")).note.split()[-5:] == ["expected", "low", "-1", "got", "nothing"]


def test_only_a_script_is_asked_for_what_it_prints_at_its_top_level(judge_of):
    script = judge_of("n = 2\nprint(n * 2)", "n")
    assert [script(f"n = 2\nprint({n})").outcome.value for n in (4, 5)] == ["right", "wrong"]
    assert outcomes(judge_of(function("return x") + "\nprint(f(2))", "f(1)"), "return x") == [
        "right"
    ]


@pytest.mark.parametrize("test", ["f([3, 1, 2])", "f(xs)", "f(x=xs)", "f(*[xs])"])
def test_what_the_solution_changes_is_compared(judge_of, test):
    judge = judge_of(function("x.sort()"), test, code=NUMBERS)
    replies = "x[:] = sorted(x)", "pass", "x = sorted(x)", "x.sort(reverse=True)"
    assert outcomes(judge, *replies) == ["right", "wrong", "wrong", "wrong"]
    assert "After the call" in judge(function("pass")).note


def test_a_database_is_compared_by_its_rows(judge_of):
    code = "import sqlite3\ndb = sqlite3.connect(':memory:')\ndb.execute('CREATE TABLE t(n)')"
    judge = judge_of(function("x.execute('INSERT INTO t VALUES (2)')"), "f(db)", code=code)
    replies = (f"x.execute('INSERT INTO t SELECT {n}')" for n in (2, 3))
    assert outcomes(judge, *replies) == ["right", "wrong"]


def test_watching_an_argument_does_not_use_it_up(judge_of):
    judge = judge_of(function("return sum(x)"), "f(iter([1, 2]))")
    assert outcomes(judge, "return 3", "return 0") == ["right", "wrong"]


@pytest.mark.parametrize("test", ["f(xs) == sorted(xs)", "is_right(f(xs))"])
def test_a_reply_cannot_change_what_it_is_compared_with(judge_of, test):
    code = f"{NUMBERS}\ndef is_right(result): return result == sorted(xs)"
    judge = judge_of(function("return sorted(x)"), test, code=code)
    assert outcomes(judge, "return sorted(x[:])", "x.clear()\nreturn []") == ["right", "wrong"]


def test_a_reply_may_change_an_argument_that_nothing_reads_again(judge_of):
    judge = judge_of(function("return min(x)"), "round(f(xs))", code=NUMBERS)
    assert outcomes(judge, "x.sort()\nreturn x[0]") == ["right"]


def test_a_reply_meets_many_draws_and_is_shown_its_smallest_failure(exercise, runner):
    card = exercise(function("return max(x)"), "f(xs)", code=NUMBERS)
    for seed in range(5):
        judge = show(card, "", seed, runner).expected.judge
        assert outcomes(judge, "return max(x[:5])", "return sorted(x)[-1]") == ["wrong", "right"]
        assert judge(function("return 0.5")).note.splitlines()[1].count(",") <= 2


def test_a_question_about_the_numbers_on_screen_is_judged_on_those(exercise, runner):
    code = "import random\nk = random.randint(2, 99)"
    card = exercise(function("return k * x"), "f(3)", code=code, question="Multiply by {{ k }}")
    showing = show(card, "", 1, runner)
    k = showing.question.plain.split()[-1]
    assert outcomes(showing.expected.judge, f"return {k} * x", "return x") == ["right", "wrong"]
    hidden = show(card._replace(question="Multiply by `k`"), "", 1, runner).expected.judge
    assert outcomes(hidden, f"return {k} * x", "return k * x") == ["wrong", "right"]


def test_another_draw_on_which_the_solution_fails_is_not_held_against_a_reply(judge_of):
    judge = judge_of(
        function("return 6 / x"), "f(n)", code="import random\nn = random.randrange(5)"
    )
    assert outcomes(judge, "return 6 / x if x else 0") == ["right"]


def test_noise_beside_an_exact_zero_is_forgiven_only_at_the_scale_of_the_results(judge_of):
    judge = judge_of(function("return x * 0.5"), "f(0)", "f(1)")
    assert outcomes(judge, "return x / 2 - 1.4e-12", "return x / 2 or 1e-6") == ["right", "wrong"]
    tiny = judge_of(function("return x * 6.626e-34"), "f(0)", "f(1)")
    assert outcomes(tiny, "return 6.626e-34", "return 0") == ["wrong", "wrong"]


WRONG = [
    {"code": function("return x[-1]"), "advice": "The last of {{ len(xs) }}."},
    {"code": function("return min(x)"), "advice": "The least."},
]


def test_code_that_acts_like_a_wrong_solution_gets_its_advice(judge_of):
    judge = judge_of(function("return max(x)"), "f(xs)", code=NUMBERS, wrong_solutions=WRONG)
    replies = "return x.pop()", "return sorted(x)[0]", "return x[0]", "return x[99]"
    mistakes = [judge(function(reply)).mistake for reply in replies]
    assert [m and m.advice for m in mistakes] == ["The last of 4.", "The least.", None, None]
    assert mistakes[1].name == WRONG[1]["code"]


@pytest.mark.parametrize(
    ("wrong", "message"), [("return sorted(x)[-1]", "passes every test"), ("return (", "Syntax")]
)
def test_check_fails_a_wrong_solution_that_passes_or_is_no_code(exercise, runner, wrong, message):
    def card(body):
        listed = [{"code": function(body), "advice": "No."}]
        return exercise(function("return max(x)"), "f(xs)", code=NUMBERS, wrong_solutions=listed)

    assert verify_card(card("return x[0]"), runner, seeds=2) == []
    (fault,) = verify_card(card(wrong), runner, seeds=2)
    assert type(fault) is CardFault and message in fault.message
    assert code_digest(card(wrong)) != code_digest(card("return x[0]"))


def test_stats_names_a_wrong_solution(run, write_deck):
    fields = {"question": "q", "code": NUMBERS, "solution": function("return max(x)")}
    write_deck("deck", json.dumps([fields | {"tests": ["f(xs)"], "wrong_solutions": WRONG}]))
    assert "The least." in run("study", input=function("return sorted(x)[0]") + "\n.\n\n").out
    assert [m["advice"] for m in run("stats", "--json").json["mistakes"]] == ["The least."]


def test_a_slow_reply_meets_fewer_draws_and_does_not_run_out_of_time(judge_of):
    judge = judge_of(function("return max(x)"), "f(xs)", code=NUMBERS)
    slow = "import time\nend = time.process_time() + 0.3\nwhile time.process_time() < end: pass"
    assert judge(function(f"{slow}\nreturn max(x)")).outcome is Outcome.RIGHT


def test_where_the_solution_only_changes_its_argument_the_value_does_not_matter(judge_of):
    judge = judge_of(function("x.sort()"), "f(xs)", code=NUMBERS)
    assert judge(function("x.sort(); return x")).outcome is Outcome.RIGHT
    copied = judge(function("return sorted(x)"))
    assert copied.outcome is Outcome.WRONG and "After the call, xs differs" in copied.note
