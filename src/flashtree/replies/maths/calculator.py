"""The calculator at the reply prompt. It reads arithmetic only, and every step is bounded."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from flashtree.replies.maths.evaluation import NO_VALUE, evaluate, with_error
from flashtree.replies.maths.functions import COMPLEX, REAL
from flashtree.replies.maths.numerals import DECIMAL
from flashtree.replies.maths.parsing import parse
from flashtree.replies.maths.tokens import typed_maths
from flashtree.replies.verdict import UnreadableReply

_SMALL = 1e-6


def calculate(text: str, names: Mapping[str, complex] | None = None, real: bool = True) -> Any:
    """A whole number stays exact. Raises UnreadableReply if the text has no value."""
    names, operations = names or {}, REAL if real else COMPLEX
    node = parse(text, names)
    try:
        value = evaluate(node, names, operations)
        if 0 < abs(value) < _SMALL and abs(value) <= with_error(node, names, operations)[1]:
            return 0.0  # what is left of 0.1 + 0.2 - 0.3, or of sin(pi)
    except ZeroDivisionError:
        raise UnreadableReply("That divides by zero.") from None
    except OverflowError:
        raise UnreadableReply("That number is too large.") from None
    except NO_VALUE:
        raise UnreadableReply("That has no value: check what its functions are given.") from None
    if isinstance(value, complex) and real:
        raise UnreadableReply("That is not a real number.")
    return value


class PlainNumber(NamedTuple):
    digits: str
    has_exponent: bool


@lru_cache(maxsize=256)
def plain_number(text: str) -> PlainNumber | None:
    """How one plain number is written, such as `-0.50`, `36%` or `6 × 10²³`. Else None."""
    number = rf"[=≈~]? ?[-+]? ?({DECIMAL})(e[-+]?\d+| ?[*x] ?10\^\(?[-+]?\d+\)?)? ?%?"
    found = re.fullmatch(number, typed_maths(text).lower())
    return PlainNumber(found[1], bool(found[2])) if found else None
