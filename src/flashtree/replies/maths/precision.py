"""When two numbers count as the same."""

import math
import sys

from flashtree.decks.model import Precision
from flashtree.replies.verdict import Outcome

SIGNIFICANT_DIGITS = 3
_NOISE = 1e-13  # as a share of the value
_RIGHT_UNITS = 0.51  # of the last place, so that a half may be rounded either way
_CLOSE_UNITS = 2
_CLOSE_SHARE = 0.01


def is_finite(number: float) -> bool:
    """Unlike `math.isfinite`, this takes a whole number of any size."""
    return abs(number) <= sys.float_info.max


def denoised(number: float) -> float:
    """0.18 for 0.17999999999999994, and 0 for what is left of 0.1 + 0.2 - 0.3."""
    # Cancellation leaves only a few bits, which sets it apart from a truly small value.
    if abs(number) < 5e-13 and abs(number.as_integer_ratio()[0]) < 64:
        return 0.0
    rounded = float(f"{number:.12g}" if abs(number) < 1e6 else f"{number:.15g}")
    return rounded if is_finite(rounded) else number


def within(number: float, value: float, allowance: float = 0) -> bool:
    """Whether two finite numbers differ by at most `allowance`, floating-point noise aside."""
    if isinstance(number, int) and isinstance(value, int):
        return abs(number - value) <= allowance
    if isinstance(value, int) and abs(value) < 2**53 and abs(number - value) > allowance + 0.1:
        return False  # however large the whole number, its last digit is no noise
    if abs(number - value) <= allowance + _NOISE * abs(value):
        return True
    return denoised(float(number)) == denoised(float(value))


def default_decimals(value: float) -> int:
    """The decimals that the default significant digits reach: negative from 1,000 up."""
    return SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(abs(value))) if value else 0


def compare_numbers(number: float, value: float, precision: Precision) -> Outcome:
    if not is_finite(value):
        return Outcome.WRONG
    if within(number, value, _tolerance(value, precision)):
        return Outcome.RIGHT
    if isinstance(value, int):
        return Outcome.WRONG
    unit = _last_place(value, precision)
    if within(number, value, _RIGHT_UNITS * unit):
        return Outcome.RIGHT
    is_near = abs(number - value) < (_CLOSE_SHARE - _NOISE) * abs(value)
    is_close = is_near and within(number, value, _CLOSE_UNITS * unit)
    return Outcome.CLOSE if is_close else Outcome.WRONG


def _tolerance(value: float, precision: Precision) -> float:
    return (precision.tolerance or 0) * (abs(value) if precision.relative else 1)


def _last_place(value: float, precision: Precision) -> float:
    """One unit of the last digit asked for, or 0 where no digit is."""
    if precision.decimals is not None:
        return 10.0**-precision.decimals
    if precision.tolerance is not None or value == 0:
        return 0
    return 10.0 ** -default_decimals(denoised(value) or value)
