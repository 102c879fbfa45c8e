"""What the calculator can do. Each operation is quick, whatever it is given."""

import cmath
import math
import operator
from collections.abc import Callable
from typing import Any

Function = Callable[..., Any]

CONSTANTS = {"pi": math.pi, "e": math.e, "i": 1j}
TOTALS = ("sum", "mean")  # which are natural names for a scratch value too
ARGUMENT_LISTS = ("comb", "min", "max", *TOTALS)
PERIODIC = ("sin", "cos", "tan", "sec", "csc", "cot")
OTHER_SPELLINGS = {
    "π": "pi",
    "j": "i",
    "√": "sqrt",
    "∛": "cbrt",
    "log_2": "log2",
    "log_10": "log10",
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
    "binomial": "comb",
    "choose": "comb",
    "norm.cdf": "normcdf",
    "pnorm": "normcdf",
    "norm.ppf": "norminv",
    "invnorm": "norminv",
    "qnorm": "norminv",
    "ceiling": "ceil",
}
_LARGEST_FACTORIAL = 170
_LARGEST_EXACT = 1024  # 2 to a higher power overflows


def _power(base: float, exponent: float) -> float:
    estimate = math.pow(base, exponent)  # overflows at once, where whole numbers would grind on
    if isinstance(base, int) and isinstance(exponent, int) and 0 <= exponent <= _LARGEST_EXACT:
        return int(base**exponent)
    return estimate


def _factorial(number: float) -> float:
    if 0 <= number <= _LARGEST_FACTORIAL and number == int(number):
        return math.factorial(int(number))
    return math.gamma(number + 1)


def _combinations(total: float, chosen: float) -> float:
    """Beyond whole numbers too, as in a formula."""
    if total >= 0 and total == int(total) and chosen == int(chosen):
        fewer = min(chosen, total - chosen)
        if fewer > 0 and fewer * math.log2(total / fewer) > _LARGEST_EXACT:  # a lower bound
            raise OverflowError
        return math.comb(int(total), int(chosen)) if chosen >= 0 else 0
    if 0 <= chosen <= _LARGEST_FACTORIAL and chosen == int(chosen):
        return math.prod((total - step) / (step + 1) for step in range(int(chosen)))
    return _factorial(total) / _factorial(chosen) / _factorial(total - chosen)


def _sigmoid(number: float) -> float:
    if number < 0:  # where exp(-number) could overflow
        return math.exp(number) / (1 + math.exp(number))
    return 1 / (1 + math.exp(-number))


def _normal_quantile(share: float) -> float:
    from statistics import NormalDist

    return NormalDist().inv_cdf(share)


def _analytic(library: Any) -> dict[str, Function]:
    """The functions that `math` and `cmath` both have."""
    same = "sqrt exp log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
    return {
        **{name: getattr(library, name) for name in same.split()},
        "ln": library.log,
        "sec": lambda angle: 1 / library.cos(angle),
        "csc": lambda angle: 1 / library.sin(angle),
        "cot": lambda angle: 1 / library.tan(angle),
    }


FUNCTIONS: dict[str, Function] = {
    **_analytic(math),
    "log2": math.log2,
    "cbrt": math.cbrt,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "factorial": _factorial,
    "comb": _combinations,
    "sigmoid": _sigmoid,
    "normcdf": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
    "norminv": _normal_quantile,
    "min": min,
    "max": max,
    "sum": lambda *numbers: sum(numbers),
    "mean": lambda *numbers: sum(numbers) / len(numbers),
}
REAL: dict[str, Function] = {
    **FUNCTIONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "^": _power,
    "neg": lambda number: 0 - number,  # with no negative zero, which would turn a complex root
    "%": lambda number: number / 100,
}
COMPLEX = REAL | _analytic(cmath) | {"^": lambda base, exponent: complex(base) ** exponent}
