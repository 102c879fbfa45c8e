"""Whether a reply only repeats a sum or a formula from the question."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache

from flashtree.replies.maths.functions import ARGUMENT_LISTS
from flashtree.replies.maths.parsing import parse
from flashtree.replies.maths.statements import chained
from flashtree.replies.maths.tokens import tokens, typed_maths
from flashtree.replies.maths.tree import Literal, Name, Node, Operation, applied
from flashtree.replies.verdict import UnreadableReply

ECHO = "That only repeats the question. Work it out."
_LONGEST_QUESTION = 2000  # characters searched
_RELATION = r"([<>!]=|[<>=])"
_MIRRORED = {">": "<", ">=": "<="}


def refuse_echo(reply: Node, model: str, question: str, names: Collection[str]) -> None:
    """Raises UnreadableReply, unless the answer too is written that way."""
    shape = _shape(reply)
    is_echo = not isinstance(reply, Name) and shape in shapes_in(question, frozenset(names))
    if is_echo and shape not in shapes_in(model, frozenset(names)):
        raise UnreadableReply(ECHO)


@lru_cache(maxsize=8)
def shapes_in(question: str, names: frozenset[str]) -> set[str]:
    return set(map(_shape, maths_in(question, names)))


@lru_cache(maxsize=8)
def maths_in(question: str, names: frozenset[str]) -> list[Node]:
    """The whole sums, formulas and relations that stand between the question's words."""
    found: list[Node] = []
    for run in _runs(question[:_LONGEST_QUESTION], names):
        pieces = re.split(_RELATION, run.strip(" .,!"))
        signs, sides = pieces[1::2], []
        for piece in pieces[::2]:
            with suppress(UnreadableReply):
                sides.append(parse(piece.strip(" .,!"), names))
        found += sides
        if signs and len(sides) > len(signs):
            found.append(chained(signs, sides))
    return found


def _runs(question: str, names: frozenset[str]) -> Iterator[str]:
    def kept(word: re.Match[str]) -> str:
        if word[0].lower() in ARGUMENT_LISTS and not word.string.startswith("(", word.end()):
            return "\n"  # prose, as in "the sum 7 + 8"
        is_maths = word[0] == "x" or all(token.kind != "?" for token in tokens(word[0], names))
        return word[0] if is_maths else "\n"

    for line in question.splitlines():
        with suppress(UnreadableReply):
            yield from re.split(
                r"[\n?:;]|\. |, (?![^(]*\))", re.sub(r"\w+", kept, typed_maths(line))
            )


def _shape(node: Node) -> str:
    """The same for `7*8` and `8 × 7`, and for `exp(x)` and `1e^x`."""
    if isinstance(node, Literal | Name):
        return node.text
    if node.name == "exp":
        return f"^(e {_shape(node.operands[0])})"
    if node.name in _MIRRORED:
        return _shape(applied(_MIRRORED[node.name], *reversed(node.operands)))
    if node.name not in ("+", "*", "="):
        return f"{node.name}({' '.join(map(_shape, node.operands))})"
    shapes, waiting = [], list(node.operands)
    while waiting:
        operand = waiting.pop()
        if isinstance(operand, Operation) and operand.name == node.name:
            waiting += operand.operands
        elif node.name != "*" or operand != Literal(1, "1"):
            shapes.append(_shape(operand))
    return shapes[0] if len(shapes) == 1 else f"{node.name}({' '.join(sorted(shapes))})"
