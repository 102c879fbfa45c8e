"""The value of a calculation, and how far rounding may have moved it."""

import math
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from flashtree.replies.maths.functions import PERIODIC, Function
from flashtree.replies.maths.tree import Literal, Name, Node

# TypeError comes of giving a real function a complex number.
NO_VALUE = (ArithmeticError, ValueError, TypeError)
_LARGEST = sys.float_info.max
_ROUNDING = 2 * sys.float_info.epsilon


def evaluate(node: Node, names: Mapping[str, complex], operations: Mapping[str, Function]) -> Any:
    """Raises one of NO_VALUE."""
    if isinstance(node, Name):
        return names[node.text]
    if isinstance(node, Literal):
        return node.value
    value = operations[node.name](*[evaluate(each, names, operations) for each in node.operands])
    if not abs(value) <= _LARGEST:
        raise OverflowError
    return value


def with_error(
    node: Node, names: Mapping[str, complex], operations: Mapping[str, Function]
) -> tuple[Any, float]:
    """The value, and a bound on its error, found by moving each operand by its own error."""
    error = 0.0
    if isinstance(node, Name | Literal):
        value = evaluate(node, names, operations)
    else:
        operation = operations[node.name]
        operands = [with_error(operand, names, operations) for operand in node.operands]
        values = [operand for operand, _ in operands]
        value = operation(*values)
        if node.name in PERIODIC and operands[0][1] > 1:  # the angle could be anywhere in a turn
            return value, math.inf
        for place, (operand, slack) in enumerate(operands):
            for moved in (operand - slack, operand + slack) if slack else ():
                with suppress(*NO_VALUE):
                    error += (
                        abs(operation(*values[:place], moved, *values[place + 1 :]) - value) / 2
                    )
    return value, error if isinstance(value, int) and not error else error + _ROUNDING * abs(value)
