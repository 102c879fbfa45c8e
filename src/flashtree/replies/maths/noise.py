"""Floating-point noise: the digits of a computed value that mean nothing."""

import math
import sys

_NOISE = 1e-13  # of one value, as a share of it
BETWEEN_METHODS = 1e-9  # between two ways to compute a value, whose errors add up


def is_finite(number: complex) -> bool:
    """Unlike `math.isfinite`, this takes a whole number of any size."""
    return abs(number.real) <= sys.float_info.max >= abs(number.imag)


def denoised(number: float) -> float:
    """0.18 for 0.17999999999999994. A large number keeps more digits, for its cents."""
    rounded = float(f"{number:.12g}" if abs(number) < 1e6 else f"{number:.15g}")
    return rounded + 0.0 if is_finite(rounded) else number


def settled(number: float, as_int: bool) -> float:
    """0.3 for 0.1 + 0.2, while 1/3 keeps every digit. With `as_int`, a whole number is an int."""
    if abs(denoised(number) - number) <= 2 * math.ulp(number):
        number = denoised(number)
    return int(number) if as_int and number.is_integer() and abs(number) < 2**53 else number


def parts_of(number: complex) -> tuple[float, float]:
    """The real and the imaginary part. One that is noise beside the other is 0."""
    floor = _NOISE * max(abs(number.real), abs(number.imag))
    real, imaginary = (0.0 if abs(part) < floor else part for part in (number.real, number.imag))
    return real, imaginary


def may_be_residue(number: object) -> bool:
    """Whether a value looks like what 0.1 + 0.2 - 0.3 leaves: tiny, and with only a few bits.

    So does 0.5**50, which is why such a value is never taken for 0 unless the card says so.
    """
    if not isinstance(number, float):
        return False
    return 0 < abs(number) < 1e-12 and abs(number.as_integer_ratio()[0]) < 2**12


def within(number: float, value: float, allowance: float = 0) -> bool:
    """Whether two finite numbers differ by at most `allowance`, noise aside."""
    if isinstance(number, int) and isinstance(value, int):
        return abs(number - value) <= allowance
    if isinstance(value, int) and abs(value) < 2**53 and abs(number - value) > allowance + 0.1:
        return False  # however large the whole number, its last digit is no noise
    if abs(number - value) <= allowance + _NOISE * abs(value):
        return True
    return denoised(float(number)) == denoised(float(value))


def agree(one: complex, other: complex) -> bool:
    """Whether two computations gave the same number. Where one leaves residue, so may the other."""
    if one == other or all(not number or may_be_residue(number) for number in (one, other)):
        return True
    has_noise = any(isinstance(number, float | complex) for number in (one, other))
    if not (has_noise and is_finite(one) and is_finite(other)):
        return False
    return abs(one - other) <= BETWEEN_METHODS * max(abs(one), abs(other))
