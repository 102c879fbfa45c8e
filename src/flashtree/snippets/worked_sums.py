"""Leaving out of the working the sums that a card's own text works."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import pairwise

from flashtree.steps import Step, equations_in
from flashtree.wording import decimals

_OPERATION = re.compile(r"[\d)²|] ?[-+−×·*/÷] ?[-−(|]{0,3}(\d|log)")
_LAST_OPERAND = re.compile(r"[\d)²|]$")
_RESULT = re.compile(r"[-−]?\d++(\.\d++)?+(?! ?[-+−×·*/÷%²])")


def without_sums_in(text: str, steps: Sequence[Step]) -> list[Step]:
    """An equation that the text works keeps only its value. A step of nothing else is dropped."""
    steps = deepcopy(list(steps))
    # Equal values are common. A text most likely works the last of them, which is the result.
    rows = [row for row in equations_in(steps) if row["formula"] is not None][::-1]
    for result in _results(text):
        if row := next((row for row in rows if _agrees(result, row["value"])), None):
            rows.remove(row)
            row.update({"formula": None, "remark": "in the answer"})
    return list(filter(_adds_something, steps))


def _results(text: str) -> Iterator[str]:
    """Each number that follows some arithmetic and an equals sign."""
    for line in text.splitlines():
        for left, right in pairwise(side.strip() for side in re.split("[=≈]", line)):
            is_arithmetic = _OPERATION.search(left) and _LAST_OPERAND.search(left)
            if is_arithmetic and (result := _RESULT.match(right)):
                yield result[0].replace("−", "-")


def _agrees(result: str, value: float) -> bool:
    """To the decimals that both have. A whole number is taken as exact."""
    places = min(len(result.partition(".")[2]), decimals([value]))
    slack = 0.51 * 10**-places if "." in result else 0
    return abs(float(result) - value) <= slack


def _adds_something(step: Step) -> bool:
    if any(block["kind"] != "equations" for block in step["blocks"]):
        return True
    return any(row["formula"] is not None for row in equations_in([step]))
