"""How near a number must be to count as right, or as close."""

import math

from flashtree.decks.model import Precision
from flashtree.replies.maths.noise import denoised, is_finite, within
from flashtree.replies.verdict import Outcome

SIGNIFICANT_DIGITS = 3
RIGHT_UNITS = 0.51  # of the last place, so that a half may be rounded either way
_CLOSE_UNITS = 2
_CLOSE_SHARE = 0.01 - 1e-12


class WrittenNumber(float):
    """A number as an author wrote it. Every digit written is asked for."""

    digits: int

    def __init__(self, text: str) -> None:
        self.digits = len(_digits_in(text))


def significant_digits(text: str) -> int:
    """Without the zeros at the end."""
    return len(_digits_in(text).rstrip("0"))


def _digits_in(text: str) -> str:
    return text.lower().partition("e")[0].replace(".", "").lstrip("-0")


def digits_asked(value: object) -> int:
    """The significant digits asked for where a card sets no precision."""
    return max(SIGNIFICANT_DIGITS, value.digits if isinstance(value, WrittenNumber) else 0)


def compare_numbers(number: float, value: float, precision: Precision) -> Outcome:
    if not is_finite(value):
        return Outcome.WRONG
    if within(number, value, tolerance_of(value, precision)):
        return Outcome.RIGHT
    if isinstance(value, int):
        return Outcome.WRONG
    unit = _last_place(value, precision)
    if unit > 1 and precision == Precision() and abs(value) < 1e15 and denoised(value) % 1 == 0:
        # A whole number may be rounded, but 86449 is no rounding of 86400.
        if any(is_rounding(number, value, digits) for digits in range(digits_asked(value), 16)):
            return Outcome.RIGHT
        unit = 1
    if within(number, value, RIGHT_UNITS * unit):
        return Outcome.RIGHT
    is_near = abs(number - value) < _CLOSE_SHARE * abs(value)
    is_close = is_near and within(number, value, _CLOSE_UNITS * unit)
    return Outcome.CLOSE if is_close else Outcome.WRONG


def has_whole_digits_right(number: float, value: float, precision: Precision) -> bool:
    """1110 claims its last digit, so it is no rounding of 1111. 1.11e3 makes no such claim."""
    if precision != Precision() or _last_place(value, precision) <= 1:
        return True
    return within(number, value, RIGHT_UNITS)


def is_rounding(number: float, value: float, digits: int) -> bool:
    """Whether `number` is `value` rounded to that many significant digits."""
    has_no_more = float(f"{number:.{digits}g}") == denoised(float(number))
    return has_no_more and within(number, float(value), RIGHT_UNITS * place_of(value, digits))


def place_of(value: float, digits: int) -> float:
    """One unit of the last of that many significant digits."""
    return 10.0 ** (math.floor(math.log10(abs(denoised(value)))) + 1 - digits) if value else 0


def tolerance_of(value: complex, precision: Precision) -> float:
    return (precision.tolerance or 0) * (abs(value) if precision.relative else 1)


def _last_place(value: float, precision: Precision) -> float:
    """One unit of the last digit asked for, or 0 where no digit is."""
    if precision.decimals is not None:
        return 10.0**-precision.decimals
    return place_of(value, digits_asked(value)) if precision.tolerance is None else 0
