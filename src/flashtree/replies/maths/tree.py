"""A calculation or a formula, once it is read."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias, TypeGuard


class Literal(NamedTuple):
    """A numeral, or a constant such as `pi`."""

    value: complex
    text: str


class Name(NamedTuple):
    """A variable, a scratch value or a unit."""

    text: str


class Operation(NamedTuple):
    name: str  # an operator, `neg` for a leading minus, a function, a relation, `and` or `or`
    operands: "tuple[Node, ...]"


Node: TypeAlias = Literal | Name | Operation


def applied(name: str, *operands: Node) -> Operation:
    return Operation(name, operands)


def numeral(number: float) -> Node:
    if number < 0:
        return applied("neg", numeral(-number))
    return Literal(number, repr(number))


def parts_in(node: Node) -> Iterator[Node]:
    """The node itself and all that it holds, at any depth."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Operation):
            waiting += node.operands


def leaves_of(node: Node) -> Iterator[Literal | Name]:
    return (part for part in parts_in(node) if not isinstance(part, Operation))


def names_in(node: Node) -> set[str]:
    return {leaf.text for leaf in leaves_of(node) if isinstance(leaf, Name)}


def is_operation(node: Node, *names: str) -> TypeGuard[Operation]:
    return isinstance(node, Operation) and node.name in names


def replaced(node: Node, replacements: Mapping[Node, Node]) -> Node:
    if isinstance(node, Operation) and node not in replacements:
        return applied(node.name, *[replaced(each, replacements) for each in node.operands])
    return replacements.get(node, node)


def terms_of(node: Node) -> list[Node]:
    """The terms of a sum, without their signs."""
    if is_operation(node, "+", "-", "neg", "sum"):
        return [term for operand in node.operands for term in terms_of(operand)]
    return [node]
