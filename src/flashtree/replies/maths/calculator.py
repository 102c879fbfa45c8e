"""The calculator at the reply prompt. It reads arithmetic only, and every step is bounded."""

import math
import re
import sys
from collections.abc import Callable, Mapping

from flashtree.replies.maths.numerals import NUMERAL, read_numeral
from flashtree.replies.verdict import UnreadableReply
from flashtree.replies.words.folding import folded

MAX_LENGTH = 500
MAX_DEPTH = 50
_LARGEST_FACTORIAL = 170

_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "√": math.sqrt,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "exp": math.exp,
    "abs": abs,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
}
_BRACKETS = {"(": ")", "[": "]"}
_TOKEN = rf"{NUMERAL}|log(?:2|10)(?![\d.,])|[^\W\d]+|\*\*|!!|\S"


def calculate(reply: str, names: Mapping[str, float] | None = None) -> int | float:
    """The value of a number or a calculation. Raises UnreadableReply if it has none."""
    if len(reply) > MAX_LENGTH:
        raise UnreadableReply(f"A calculation can have at most {MAX_LENGTH} characters.")
    try:
        return _Parser(_tokens(reply), {**_CONSTANTS, **(names or {})}).whole()
    except ZeroDivisionError:
        raise UnreadableReply("That divides by zero.") from None
    except OverflowError:
        raise UnreadableReply("That number is too large.") from None
    except ValueError:
        raise UnreadableReply("That has no value: check its logarithms and roots.") from None


def is_calculation(reply: str) -> bool:
    """Whether there is more to the reply than one signed number."""
    return not re.fullmatch(rf"[-+]?(?:{NUMERAL})", "".join(_tokens(reply)))


def _tokens(reply: str) -> list[str]:
    bracketed = re.sub(
        "[¼-¾⅐-⅞]", r"(\g<0>)", re.sub(r"(?<!\d)(\d+) ?([¼-¾⅐-⅞])", r"(\1+\2)", reply)
    )
    return re.findall(_TOKEN, folded(bracketed).lstrip("=≈~"))


def _bounded(number: float) -> float:
    if not abs(number) <= sys.float_info.max:
        raise OverflowError
    return number


def _raised(base: float, exponent: float) -> float:
    estimate = math.pow(base, exponent)  # overflows at once, where whole numbers would grind on
    if isinstance(base, int) and isinstance(exponent, int) and 0 <= exponent <= 1024:
        return int(base**exponent)
    return estimate


def _factorial(number: float) -> int:
    if number > _LARGEST_FACTORIAL:
        raise OverflowError
    if number < 0 or number != int(number):
        raise UnreadableReply("Only a whole number, 0 or more, has a factorial.")
    return math.factorial(int(number))


class _Parser:
    """Recursive descent, with a method for each level of precedence, loosest first."""

    def __init__(self, tokens: list[str], names: Mapping[str, float]) -> None:
        self._names = names
        self._ahead = ["", *reversed(tokens)]
        self._depth = 0

    def whole(self) -> float:
        value = self._sum()
        if self._ahead[-1]:
            raise self._unexpected()
        return value

    def _take(self, *wanted: str) -> str:
        return self._ahead.pop() if self._ahead[-1] in wanted else ""

    def _sum(self) -> float:
        value = self._product()
        while sign := self._take("+", "-"):
            term = self._product()
            value = _bounded(value + term if sign == "+" else value - term)
        return value

    def _product(self) -> float:
        value = self._signed()
        while True:
            if self._take("/"):
                value = _bounded(value / self._signed())
                if self._factor_follows():
                    raise UnreadableReply("Add brackets or a * to show what the / divides by.")
            elif self._take("*", "x") or self._factor_follows():
                value = _bounded(value * self._signed())
            else:
                return value

    def _factor_follows(self) -> bool:
        """Whether a * was left out, as in `2pi` or `0.5 log2(0.5)`."""
        return any(self._ahead[-1] in names for names in (_BRACKETS, _FUNCTIONS, self._names))

    def _signed(self) -> float:
        # Every kind of nesting passes through here.
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise UnreadableReply("That calculation is nested too deeply.")
        if sign := self._take("+", "-"):
            value = -self._signed() if sign == "-" else self._signed()
        else:
            value = self._power()
        self._depth -= 1
        return value

    def _power(self) -> float:
        value = _bounded(self._atom())
        if suffix := self._take("%", "!"):
            value = value / 100 if suffix == "%" else _factorial(value)
        return _bounded(_raised(value, self._signed())) if self._take("^", "**") else value

    def _atom(self) -> float:
        if opening := self._take(*_BRACKETS):
            value = self._sum()
            if not self._take(_BRACKETS[opening]):
                raise self._unexpected(at_end="A bracket is not closed.")
            return value
        if name := self._take(*_FUNCTIONS):
            bracketed = self._ahead[-1] in _BRACKETS
            return _FUNCTIONS[name](self._atom() if bracketed else self._signed())
        if name := self._take(*self._names):
            return self._names[name]
        if re.fullmatch(NUMERAL, self._ahead[-1]):
            return read_numeral(self._ahead.pop())
        raise self._unexpected()

    def _unexpected(self, at_end: str = "A number is missing at the end.") -> UnreadableReply:
        token = self._ahead[-1]
        if token == "log":
            return UnreadableReply("Say which logarithm: log2, ln or log10.")
        advice = f"Cannot read {token[:20]!r} here. Type a number, or a calculation such as 4/9."
        return UnreadableReply(advice if token else at_end)
