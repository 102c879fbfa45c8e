import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flashtree.replies.maths.calculator import calculate
from flashtree.replies.verdict import UnreadableReply


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        (".364", 0.364),
        ("0,364", 0.364),
        (",5", 0.5),
        ("36.4%", 0.364),
        ("36,4 %", 0.364),
        ("4/9", 4 / 9),
        ("3.6e-1", 0.36),
        ("3.6E−1", 0.36),
        ("−0.5", -0.5),
        ("０．５", 0.5),
        ("1-(105/144)^2-(39/144)^2", 1 - (105 / 144) ** 2 - (39 / 144) ** 2),
        ("1 − (3/4)² − (1/4)²", 0.375),
        ("2³", 8),
        ("6 × 10⁻³", 0.006),
        ("3 x 4", 12),
        ("log2(3)", math.log2(3)),
        ("log₂ 8", 3),
        ("log2(8)^2", 9),
        ("-0.5log2(0.5)", 0.5),
        ("ln(e)", 1),
        ("√2", math.sqrt(2)),
        ("2pi", math.tau),
        ("-2^2", -4),
        ("2^-1", 0.5),
        ("2^3^2", 512),
        ("2**10", 1024),
        ("5!/(2!*3!)", 10),
        ("1½", 1.5),
        ("1/½", 2),
        ("= 3.", 3),
        ("1,000,000", 10**6),
        ("1,000.5", 1000.5),
        ("1.000,5", 1000.5),
        ("1 000 000", 10**6),
        ("1\u202f000,5", 1000.5),
        ("1.000", 1),
        ("1234,567", 1234.567),
        ("0x10", 16),
        ("comb(52,5)", 2598960),
        ("max(1, min(2,3), -4)", 2),
        ("4 atan(1)", math.pi),
        ("arcsin(1) + acos(1)", math.pi / 2),
        ("2|1 - 4|", 6),
        ("1 + 110//8*2", 27),
        ("mean(1,2, 6)", 3),
        ("sum([1, 2, 6])/max([2,3])", 3),
        ("4/2 x log2(8)", 6),
    ],
)
def test_reads(reply, value):
    assert calculate(reply) == pytest.approx(value)


def test_whole_numbers_stay_exact():
    assert calculate("2^64 - 1") == 18446744073709551615


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("nan", "Cannot read 'nan'"),
        ("inf", "Cannot read"),
        ("1/0", "zero"),
        ("1//0", "zero"),
        ("65kg", "Leave out any word"),
        ("9 leaves", "Leave out any word"),
        ("9^9^9", "too large"),
        ("2^2^2^2^2^2", "too large"),
        ("1e999", "too large"),
        ("1e308*10", "too large"),
        ("99999999!", "too large"),
        ("9" * 400, "too large"),
        ("1,000", "1000 or 1.000"),
        ("1,585", "1585 or 1.585"),
        ("1.2.3", "not one number"),
        ("1 2", "Cannot read"),
        ("comb(9^99, 9^98)", "too large"),
        ("π" * 499, "at most 250 terms"),
        ("max 3", "in brackets"),
        ("2i", "not a real number"),
        ("1 1/2", "Cannot read"),
        ("1/2pi", "brackets"),
        ("log(3)", "which logarithm"),
        ("log2.5", "which logarithm"),
        ("log2(0)", "no value"),
        ("(-8)^0.5", "no value"),
        ("(-1)!", "no value"),
        ("(1+2", "not closed"),
        ("1+", "missing"),
        ("(" * 200 + "1" + ")" * 200, "nested"),
        ("-" * 400 + "1", "nested"),
        ("1+" * 1000 + "1", "at most"),
        ("__import__('os')", "Cannot read"),
    ],
    ids=lambda text: text[:16],
)
def test_refuses_with_the_reason(reply, reason):
    with pytest.raises(UnreadableReply, match=reason):
        calculate(reply)


def _combine(parts):
    return st.tuples(parts, st.sampled_from(["+", "-", "*", "/", "*-"]), parts, st.booleans()).map(
        lambda p: f"({''.join(p[:3])})**2" if p[3] else "".join(p[:3])
    )


@settings(derandomize=True, deadline=None)
@given(st.recursive(st.integers(1, 99).map(str), _combine, max_leaves=8))
def test_precedence_is_pythons(arithmetic):
    try:
        value = eval(arithmetic)
    except ZeroDivisionError:
        with pytest.raises(UnreadableReply):
            calculate(arithmetic)
    else:
        assert calculate(arithmetic) == pytest.approx(value)
