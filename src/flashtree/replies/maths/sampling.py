"""Comparing two formulas by their values, at points where the answer has one."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from flashtree.decks.model import Precision, Variable
from flashtree.replies.maths.evaluation import NO_VALUE, as_function, evaluate, with_error
from flashtree.replies.maths.functions import COMPLEX, REAL
from flashtree.replies.maths.noise import BETWEEN_METHODS
from flashtree.replies.maths.precision import RIGHT_UNITS, tolerance_of
from flashtree.replies.maths.tree import Literal, Node, Operation, leaves_of

Point = dict[str, float]

FEWEST_POINTS = 12
_SCALES = (3, 1, 10, 30, 1000)  # a variable with no range is tried from minus to plus each
_POINTS_PER_SCALE = 32
_ROUNDS = 4
_ERROR_MARGIN = 4
_TINY = 1e-290  # below this, floats lose digits


class Difference(NamedTuple):
    point: Point  # empty if the formula could be compared at too few points
    has_value: bool


class Samples:
    """The answer's values across its domain. The points are the same at every run."""

    def __init__(self, answer: Node, variables: Sequence[Variable]) -> None:
        self._answer = answer
        numbers = [leaf.value for leaf in leaves_of(answer) if isinstance(leaf, Literal)]
        is_real = not any(isinstance(number, complex) for number in numbers)
        self._operations = REAL if is_real else COMPLEX
        # A kink or the edge of the domain is likely to lie near one of the answer's numbers.
        scales = (*_SCALES, min(2 * max(map(abs, numbers), default=0) or 0.1, 1e300))
        self.values: list[tuple[Point, complex]] = []
        value_at = as_function(answer, self._operations)
        for points in _rounds(variables, scales):
            for point in points:
                with suppress(*NO_VALUE):
                    self.values.append((point, value_at(point)))
            if len(self.values) >= 2 * FEWEST_POINTS:
                break

    def difference(
        self, formula: Node, names: Mapping[str, complex], precision: Precision
    ) -> Difference | None:
        """Where a formula is not the answer, if anywhere."""
        value_at, agreed = as_function(formula, self._operations), 0
        excuses = len(self.values) // 3  # for failures that rounding may have caused
        rounding = 0 if precision.decimals is None else RIGHT_UNITS * 10.0**-precision.decimals
        for point, value in self.values:
            known = {**names, **point}
            allowance = BETWEEN_METHODS * abs(value) + max(rounding, tolerance_of(value, precision))
            try:
                if (gap := abs(value_at(known) - value)) <= allowance:
                    agreed += 1
                    continue
                own_error = with_error(self._answer, point, self._operations)[1]
                error = own_error + with_error(formula, known, self._operations)[1]
            except OverflowError:
                continue  # far out, floats run out of range in one form before another
            except NO_VALUE:
                if excuses and self._is_rounded_away(formula, known):
                    excuses -= 1
                    continue
                return Difference(point, has_value=False)
            if gap > _ERROR_MARGIN * error + _TINY:
                return Difference(point, has_value=True)
            # Rounding hides the gap. That shows nothing, unless the answer here is 0.
            agreed += abs(value) <= own_error and error < BETWEEN_METHODS
        return None if agreed >= FEWEST_POINTS else Difference({}, has_value=True)

    def _is_rounded_away(self, node: Node, known: Mapping[str, complex]) -> bool:
        """Whether a function fails only since rounding lost its operand, as in ln(exp(-800))."""
        if not isinstance(node, Operation):
            return False
        for operand in node.operands:
            try:
                value = evaluate(operand, known, self._operations)
            except NO_VALUE:
                return self._is_rounded_away(operand, known)
            error = with_error(operand, known, self._operations)[1]
            if isinstance(value, float) and abs(value) <= _ERROR_MARGIN * error + _TINY:
                return True
        return False


def _rounds(variables: Sequence[Variable], scales: Sequence[float]) -> Iterator[list[Point]]:
    """Evenly spread points. Late rounds have whole numbers too, which `(-1)^n` needs."""
    draws = random.Random(0)
    for round_number in range(2 * _ROUNDS):
        points: list[Point] = []
        for scale in scales:
            columns = []
            for _, bounds in variables:
                low, high = bounds or (-scale, scale)
                width = high / _POINTS_PER_SCALE - low / _POINTS_PER_SCALE
                steps = draws.sample(range(_POINTS_PER_SCALE), _POINTS_PER_SCALE)
                column = [low + width * (step + draws.random()) for step in steps]
                if round_number >= _ROUNDS:
                    column = [
                        float(round(x)) if draws.random() < 0.5 and low <= round(x) <= high else x
                        for x in column
                    ]
                columns.append(column)
            names = [name for name, _ in variables]
            points += (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))
        yield points
