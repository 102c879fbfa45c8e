"""A calculation or a formula, once it is read."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias


class Literal(NamedTuple):
    """A numeral, or a constant such as `pi`."""

    value: complex
    text: str


class Name(NamedTuple):
    """A variable, a scratch value or a unit."""

    text: str


class Operation(NamedTuple):
    name: str  # an operator, `neg` for a leading minus, or a function
    operands: "tuple[Node, ...]"


Node: TypeAlias = Literal | Name | Operation


def applied(name: str, *operands: Node) -> Operation:
    return Operation(name, operands)


def leaves_of(node: Node) -> Iterator[Literal | Name]:
    waiting = [node]
    while waiting:
        if isinstance(node := waiting.pop(), Operation):
            waiting += node.operands
        else:
            yield node
