"""Numbers as spreadsheets write them: 1,234.5 or 1.234,5, $12 and 40%."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

MARKS = (".", ",")
# A typeset minus, the spaces that group digits, and currency signs.
_SPELLINGS = str.maketrans("−\u00a0\u202f\u2009", "-   ", "$€£¥₹")


def number_in(cell: str, mark: str) -> float | None:
    """The cell's number, if it holds one with this decimal mark."""
    if not (match := _pattern(mark).fullmatch(cell.translate(_SPELLINGS).strip())):
        return None
    sign, whole, fraction, exponent, percent = match.groups("")
    digits = "".join(filter(str.isdecimal, whole))
    power = int(exponent or 0)
    if percent:
        power -= 2
    return float(f"{sign}{digits}.{fraction}e{power}")


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    between = "[, ]" if mark == "." else "[. ]"
    grouped = rf"[1-9]\d{{0,2}}(?:{between}\d{{3}})+"
    return re.compile(
        rf"([-+]?) ?(?=[{mark}]?\d)({grouped}|\d*)(?:[{mark}](\d*))?(?:[eE]([-+]?\d{{1,3}}))? ?(%?)"
    )


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most cells call for. 1,5 calls for a comma, but 1,500 fits either."""
    votes: Counter[str] = Counter()
    for cell in cells:
        fitting = [mark for mark in MARKS if number_in(cell, mark) is not None]
        if len(fitting) == 1:
            votes[fitting[0]] += 1
    return max(MARKS, key=votes.__getitem__) if votes else None
