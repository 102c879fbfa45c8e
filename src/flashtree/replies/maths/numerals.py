"""Reading one number, however its decimals and thousands are marked."""

import re

from flashtree.replies.maths.noise import is_finite
from flashtree.replies.verdict import UnreadableReply

DECIMAL = r"(?:[1-9]\d{0,2}(?: \d{3})+(?!\d)|\d|[.,]\d)(?:[.,_']?\d)*\.?"
NUMERAL = rf"0x[0-9a-f]+|0b[01]+|{DECIMAL}(?:e[-+]?\d+)?"


def read_numeral(numeral: str) -> int | float:
    """The value of text that matches NUMERAL. A whole number stays exact."""
    if not is_finite(number := _value(numeral)):
        raise UnreadableReply("That number is too large.")
    return number


def _value(numeral: str) -> int | float:
    if numeral.startswith(("0x", "0b")):
        return int(numeral, 0)
    digits, _, exponent = numeral.partition("e")
    digits = _with_decimal_point(re.sub("[ _']", "", digits).removesuffix("."))
    if digits.isdecimal() and not exponent:
        return int(digits)
    return float(f"{digits}e{exponent or 0}")


def _with_decimal_point(digits: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        whole, decimal = digits.replace(",", ""), digits.replace(",", ".")
        raise UnreadableReply(f"{digits} could mean {whole} or {decimal}. Type one of those.")
    if re.fullmatch(r"\d*[.,]?\d*", digits):
        return digits.replace(",", ".")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        return digits.replace(",", "")
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?", digits):
        return digits.replace(".", "").replace(",", ".")
    raise UnreadableReply(f"{digits} is not one number.")
