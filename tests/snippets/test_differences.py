"""A snippet gives CPython's values in the sandbox, or it gives none."""

import pytest

from flashtree.decks.model import Source
from flashtree.snippets.faults import CardFault
from flashtree.snippets.full_python import needs_full_python
from flashtree.snippets.process.protocol import Program, Request

ENGINE = (
    "from flashtree.tree import *; from flashtree.datasets import *; iris = load_iris(); "
    "X, y = load_iris(return_X_y=True); clf = DecisionTreeClassifier().fit(X, y); "
    "pred = clf.predict(X)\n"
)

ORDINARY = [
    "print(sum(x for x in [1, 2]), max(x for x in [1, 2]), ' '.join(str(x) for x in [1, 2]))",
    "for a, b in zip([1, 2], 'ab'): print(a, b)",
    "for i, (a, b) in enumerate(zip('ab', range(5)), 1): print(i, a, b)",
    "a, b = zip(*[(1, 2), (3, 4)]); print(a, b, dict(zip(a, b)), list(reversed(a)))",
    "x = [1, 2, 3]\nfor n, v in enumerate(x):\n  if n < 2: x[n + 1] += v\nprint(x)",
    "x = [1, 2, 3]\nfor v in reversed(x): x[0] += v; print(v)",
    "x = [1, 2, 3]; print([x.pop() for _ in enumerate(x)])",
    "print(any(1 / x > 0 for x in [1, 0]), all(print(x) for x in [1, 2]))",
    "print(next(a + b for a in [1, 2] for b in [3, 4] if a * b > 4), next((a for a in []), 7))",
    "a, b = map(str, [1, 2]); x = [5, 1, 9, 1]; x.sort(key=x.count); print(a, b, x)",
    "print(sum([0.1] * 10) == 1)",
    "y = [9, 1, 9]; print(sum(y.count(c) ** 2 for c in set(y)), sorted(set(y)), len({*y}))",
    "s = set()\nwhile len(s) < 3: s.add(len(s) * 7)\nprint(sorted(s | {2}), 7 in s)",
    "d = {'a': 2, 'B': 1}; print(min(d, key=d.get), sorted(d, key=str.lower))",
    "class P:\n  def __init__(self): self.x = 1\nprint(P().x is None)",
    "try: 1 / 0\nexcept ZeroDivisionError: print('caught')",
    "list = sum = len = 1\nfor i, c in enumerate('ab'): print(i, c)",
    "import random as r; x = [1, 2, 3, 4]; r.shuffle(x); print(x, r.gauss(0, 1), r.sample(x, 2))",
    "import random; print(any(random.random() < 0.9 for _ in range(9)), random.Random().random())",
    "u = [1, 2]; pairs = zip(u, u); u.append(3); print(sum(a * b for a, b in pairs))",
    "k = 1; g = (x * k for x in [1, 2]); k = 3; m = map(abs, [-1]); print(list(g), *m)",
    "g = (x for x in [1, 2])\nfor _ in 'ab': print(list(g))",
    "from itertools import product; rolls = product([1, 2], repeat=2); print(len(list(rolls)))",
    "for v in (print(a) or b for a in [1, 2] for b in (3, 4) if b > 3): print(v)",
    "x = [5, 1, 9, 1]; print([x.pop() + v for v in (v * 10 for v in x)])",
    "import random as r; print([r.random() for _ in (r.random() for _ in 'ab')])",
    "r = reversed('ab')\nfor _ in 'ab': print(list(r))",
    "print([f() for f in [g for g in (lambda: i for i in range(3))]])",
    "d = {1: 2}; keys = d.keys(); print(list(keys), 3 - 1)",
    "def jaccard(a, b): return len(a & b) / len(a | b)\nprint(jaccard({8, 1}, {1}))",
    "n = 0\nfor k in {10, 3}:\n  if k > 1: n += k\nprint(n)",
    "a = [1]; b = a; print(a is b, a is a[:], b is not a)",
    "try: int('x')\nexcept Exception as error: print(type(error).__name__)",
    "try: [][0]\nexcept: print('caught')",
    "class V:\n  def __add__(self, other): return other\nprint(V() + 2)",
    "class Data:\n  correlation = 0.5\nprint(Data.correlation)",
    "import string; from string import digits; print(string.ascii_lowercase, digits)",
    ENGINE + "print(X.shape, y.shape, iris.data[:3].shape)",
    ENGINE + "print(pred[:3], clf.predict_proba([[5, 4, 3, 2]]), f'{y[48:52]}', clf.root_)",
    ENGINE + "print(sum(p == t for p, t in zip(pred, y)) / len(y), list(pred) == y.tolist())",
    ENGINE + "print(min([[1, 2], [3, 0]], key=gini), list(map(gini, [[1, 1]])))",
    ENGINE + "c = [[1, 2], [3, 0]]; c.sort(key=lambda n: gini(n)); print(c)",
    ENGINE + "print(all(gini(c) > 0 for c in [[1, 0], [0, 0]]), candidate_thresholds(range(3)))",
    ENGINE + "print(clf.root_ == clf.nodes_[0], clf.root_.left == clf.root_.right)",
    ENGINE + "iris.data[0][0] = 9.5; z = y.copy(); z[0] = 2; print(iris['data'][0], y[0])",
    ENGINE + "print(train_test_split(y, test_size=5)[1])",
]


def test_ordinary_code_stays_in_the_sandbox_and_prints_what_cpython_prints(runner, code_card):
    with runner.session(full_python=False) as sandbox, runner.session(full_python=True) as cpython:
        for code in ORDINARY:
            assert needs_full_python(code_card(code)) is None, code
            request = Request(Program(None, Source(code, 1), None, ()), seed=7)
            outcome = sandbox(request)
            assert outcome.output, code
            assert outcome == cpython(request), code


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import numpy", "imports numpy"),
        ("from flashtree import cli", "imports flashtree.cli"),
        ("def f():\n  import os", "imports os"),
        ("g = (x for x in [1])", "keeps a generator"),
        ("def twice(g): return sum(g) + sum(g)\ntwice(x for x in [1])", "keeps a generator"),
        ("pairs = zip([1], [2])", "keeps zip"),
        ("seen = []; seen.extend(x for x in [1, 1] if x not in seen)", "generator"),
        ("m = map(str, [1])", "keeps map"),
        ("def f(): return enumerate([1])", "keeps enumerate"),
        ("r = [reversed([1])]", "keeps reversed"),
        (ENGINE + "[print(1) for _ in (gini([1]) for _ in 'ab')]", "generator"),
        ("g = (x for x in [1]); sum(g) + sum(g)", "keeps a generator"),
        ("x = [1]; x.extend(map(abs, x))", "keeps map"),
        ("def head(s): return list(s)[0]\nhead({10, 3})", "order of a set"),
        ("t = ''\nfor c in {'a', 'b'}: t += c", "order of a set"),
        ("n = 0\nfor c in {10, 3}: n += n * c + 1", "order of a set"),
        ("n = 0\nfor c in {10, 3}: n += c\nprint(c)", "order of a set"),
        ("x = [1, 2]; sum(c * x.pop() for c in {10, 3})", "order of a set"),
        ("keys = {10: 0}.keys(); list(keys - [3])", "order of a set"),
        ("a = [1]; a = 1000; a is int('1000')", "`is`"),
        ("print({3, 1, 2})", "order of a set"),
        ("s = set([10, 3, 8]); t = s | {1}; first = list(t)[0]", "order of a set"),
        ("for c in {10, 3}: print(c)", "order of a set"),
        ("y = [8, 3]; max(set(y), key=y.count)", "order of a set"),
        ("{10, 3}.pop()", "order of a set"),
        ("list({10: 0}.keys() & {10: 0})", "order of a set"),
        ("a = 1000; a is int('1000')", "`is`"),
        ("hash(1.5)", "hash()"),
        ("class A:\n  def __bool__(self): return False", "__bool__"),
        ("class A(list): pass", "extends"),
        ("try: (1).real\nexcept AttributeError: pass", "catches"),
        ("def f(): yield 1", "yield"),
        ("x = [1]; del x[0]", "del"),
        ("from statistics import NormalDist", "NormalDist"),
        ("import statistics as st; st.correlation([1, 2], [1, 2])", "statistics.correlation"),
        ("from typing import List, NamedTuple", "typing.NamedTuple"),
        ("from dataclasses import replace", "dataclasses.replace"),
        (ENGINE + "X[:, 0]", "two axes"),
        (ENGINE + "clf.max_depth = 2", "sets an attribute"),
    ],
)
def test_code_that_would_differ_needs_full_python(code_card, code, reason):
    assert reason in needs_full_python(code_card(code))


@pytest.mark.parametrize(
    "code",
    [
        "pred == y",
        "pred == 1",
        "X * 2",
        "X[0] + X[1]",
        "iris.target[:5] * 2",
        "y *= 2",
        "x = [1]; x += y",
        "pred[:1] or 5",
        "def double(a): return a + a\ndouble(y)",
        "train_test_split(X, y, random_state=0)[3] == 1",
        "if clf.predict([X[0]]): pass",
        "5.1 in X",
        "y[0] = 0.5",
        "part = y[:5]; part[0] = 2",
        "X[0], X[1] = X[1], X[0]",
        "y.mean()",
    ],
)
def test_an_array_is_never_silently_treated_as_a_list(value_of, code):
    with pytest.raises(CardFault, match="python: full"):
        value_of(ENGINE + code)


@pytest.mark.parametrize("handler", ["except", "except Exception", "except (KeyError, Exception)"])
def test_a_catch_all_does_not_hide_what_the_sandbox_lacks(value_of, handler):
    with pytest.raises(CardFault, match="python: full") as caught:
        value_of(f"try:\n  (1).real\n{handler}: pass")
    assert caught.value.line == 11


def test_a_fixed_random_state_does_not_put_a_seed_in_the_message(value_of):
    with pytest.raises(CardFault) as caught:
        value_of("dict(random_state=0); 1 / 0")
    assert "seed" not in caught.value.message


def test_the_engine_does_not_draw_numbers_that_would_differ_in_cpython(value_of):
    with pytest.raises(CardFault, match="random_state"):
        value_of(ENGINE + "import random; random.random(); train_test_split(y)")


def test_full_python_gives_the_true_values(value_of):
    code = ENGINE + "pairs = zip([1], [2])"
    expect = "(pred == y).sum(), len(list(pairs)), len(list(pairs))"
    assert value_of(code, expect, full=True) == [150, 1, 0]
