"""Reading an equation, an inequality or an interval, as a tree whose leaves are formulas."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import pairwise, permutations

from flashtree.replies.maths.parsing import MAX_DEPTH
from flashtree.replies.maths.tree import Literal, Name, Node, applied, is_operation, names_in
from flashtree.replies.verdict import UnreadableReply

INFINITY = Literal(math.inf, "inf")
RELATIONS = ("<=", ">=", "!=", "<", ">", "=")

_RELATION = r"<=|(?<!-)>=|!=|<|(?<!-)>|==?"
_EQUALS = r"==?"
_OR = r"(?i) or |∨|∪| \|\| |(?<=[])}]) ?U ?(?=[(\[{])"
_AND = r"(?i) and |∧|∩|&&?"
_MEMBER = r"∈| in (?=[(\[{])"
_INFINITE = r"(?i)([-+]?) ?(?:∞|oo|inf(?:ty|inity)?)"
_INTERVAL = r"([(\[])_*([])])"


def is_condition(text: str) -> bool:
    """Whether text is an inequality, an interval or several statements joined."""
    if re.search(rf"<|(?<!-)>|!=|∪|{_MEMBER}", _top_level(text)):
        return True
    parts = [part for each in _split(text, _OR) for part in _split(each, _AND)]
    if len(parts) > 1:
        return any(map(is_condition, parts)) or all(sides_of(part)[1:] for part in parts)
    if _ends_of(text):
        return True
    return _is_bracketed(text) and (bool(re.search(_RELATION, text)) or is_condition(text[1:-1]))


def sides_of(text: str) -> list[str]:
    return _split(text, _EQUALS)


def has_top_level(pattern: str, text: str) -> bool:
    """Whether a pattern is found outside all brackets."""
    return bool(re.search(pattern, _top_level(text)))


def parse_condition(
    text: str, variables: Sequence[str], formula: Callable[[str], Node], depth: int = 0
) -> Node:
    """An interval is about the variable named before `in`, or else the one that its ends lack."""
    if depth > MAX_DEPTH:
        raise UnreadableReply("That is nested too deeply.")

    def inner(part: str, names: Sequence[str] = variables) -> Node:
        return parse_condition(part, names, formula, depth + 1)

    def side(part: str) -> Node:
        if infinite := re.fullmatch(_INFINITE, part):
            return applied("neg", INFINITY) if infinite[1] == "-" else INFINITY
        return formula(part)

    subject, *sets = _split(text, _MEMBER)
    if len(sets) == 1 and not has_top_level(rf"{_RELATION}|[()\[\]]", subject):
        if not isinstance(name := formula(subject), Name):
            raise UnreadableReply("Name a variable before an interval, as in x in (2, 5].")
        return inner(sets[0], [name.text])
    for joint, pattern in (("or", _OR), ("and", _AND)):
        if len(parts := _split(text, pattern)) > 1:
            return applied(joint, *map(inner, parts))
    if signs := re.findall(_RELATION, _top_level(text)):
        if has_top_level(r";|, ", text):
            raise UnreadableReply("Join the parts with `and` or `or`.")
        sides = [side(part) for part in _split(text, _RELATION)]
        return chained([sign.replace("==", "=") for sign in signs], sides)
    if ends := _ends_of(text):
        low, high = map(side, ends)
        name = _subject(variables, low, high)
        below, above = "<=" if text[0] == "[" else "<", "<=" if text[-1] == "]" else "<"
        has_low, has_high = low != applied("neg", INFINITY), high != INFINITY
        if has_low and not has_high:
            return applied(below.replace("<", ">"), name, low)
        if has_high and not has_low:
            return applied(above, name, high)
        return chained([below, above], [low, name, high])
    if text[:1] + text[-1:] == "{}" and not re.search(_RELATION, text):
        members = [formula(part) for part in _split(text[1:-1], ",")]
        name = _subject(variables, *members)
        return _joined("or", [applied("=", name, member) for member in members])
    if _is_bracketed(text):
        return inner(text[1:-1].strip())
    raise UnreadableReply("Type an inequality, such as 2 < x <= 5, or an interval, such as (2, 5].")


def chained(signs: Sequence[str], sides: Sequence[Node]) -> Node:
    """`2 < x <= 5` is `2 < x and x <= 5`."""
    links = zip(signs, pairwise(sides), strict=True)
    return _joined("and", [applied(sign, *pair) for sign, pair in links])


def formulas_in(statement: Node) -> list[Node]:
    """The sides of all its relations."""
    if is_operation(statement, "and", "or", *RELATIONS):
        return [side for operand in statement.operands for side in formulas_in(operand)]
    return [statement]


def solved_for(statement: Node) -> set[str]:
    """The variables that stand alone on one side of each relation, and not on the other."""
    if is_operation(statement, "and", "or"):
        return set.intersection(*map(solved_for, statement.operands))
    if not is_operation(statement, *RELATIONS):
        return set()
    sides = permutations(statement.operands, 2)
    return {
        one.text
        for one, other in sides
        if isinstance(one, Name) and one.text not in names_in(other)
    }


def _joined(joint: str, comparisons: list[Node]) -> Node:
    return applied(joint, *comparisons) if comparisons[1:] else comparisons[0]


def _subject(variables: Sequence[str], *ends: Node) -> Name:
    free = [name for name in variables if not any(name in names_in(end) for end in ends)]
    if len(free) != 1:
        example = f"{(free or variables)[0]} in (2, 5]"
        raise UnreadableReply(f"Say which variable the interval is about, as in {example}.")
    return Name(free[0])


def _ends_of(text: str) -> list[str] | None:
    if not re.fullmatch(_INTERVAL, _top_level(text)):
        return None
    splits = (_split(text[1:-1], separator) for separator in (";", ", ", ","))
    return next((ends for ends in splits if len(ends) == 2), None)


def _is_bracketed(text: str) -> bool:
    return bool(re.fullmatch(r"\(_*\)", _top_level(text)))


def _split(text: str, pattern: str) -> list[str]:
    """Outside all brackets."""
    cuts = [found.span() for found in re.finditer(pattern, _top_level(text))]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def _top_level(text: str) -> str:
    """With `_` for each character inside brackets. An interval's brackets need not match."""
    shown, depth = [], 0
    for character in text:
        if character in ")]}":
            depth = max(depth - 1, 0)
        shown.append("_" if depth else character)
        if character in "([{":
            depth += 1
    return "".join(shown)
