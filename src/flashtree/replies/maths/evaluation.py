"""The value of a calculation, and how far rounding may have moved it."""

import math
import sys
from collections.abc import Mapping
from contextlib import suppress
from operator import itemgetter
from typing import Any

from flashtree.replies.maths.functions import PERIODIC, Function
from flashtree.replies.maths.tree import Literal, Name, Node

# TypeError comes of giving a real function a complex number.
NO_VALUE = (ArithmeticError, ValueError, TypeError)
_LARGEST = sys.float_info.max
_ROUNDING = 2 * sys.float_info.epsilon


def evaluate(node: Node, names: Mapping[str, complex], operations: Mapping[str, Function]) -> Any:
    """Raises one of NO_VALUE."""
    return as_function(node, operations)(names)


def as_function(node: Node, operations: Mapping[str, Function]) -> Function:
    """A function of the names' values, which is quicker to call often than the tree is to walk."""
    if isinstance(node, Name):
        return itemgetter(node.text)
    if isinstance(node, Literal):
        number = node.value
        return lambda _: number
    operation = operations[node.name]
    first, *others = [as_function(operand, operations) for operand in node.operands]
    second = others[0] if len(others) == 1 else None

    def value_at(names: Mapping[str, complex]) -> Any:
        if second:
            value = operation(first(names), second(names))
        elif others:
            value = operation(first(names), *(other(names) for other in others))
        else:
            value = operation(first(names))
        if not abs(value) <= _LARGEST:
            raise OverflowError
        return value

    return value_at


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
