"""Reading an answer or a reply on a card with `variables`, and leaving out its label."""

import re
from collections.abc import Mapping, Sequence

from flashtree.replies.folding import unspaced
from flashtree.replies.maths.parsing import MAX_LENGTH, parse
from flashtree.replies.maths.statements import (
    has_top_level,
    is_condition,
    parse_condition,
    sides_of,
)
from flashtree.replies.maths.tokens import tokens, typed_maths
from flashtree.replies.maths.tree import Name, Node, applied, numeral, replaced
from flashtree.replies.verdict import UnreadableReply

# LaTeX's \sin\frac{\pi}{2}x is shown as sin (π/2)x, where x may or may not be in the sine.
_OPEN_ARGUMENT = r"(?:sin|cos|tan|sec|csc|cot|ln|log|exp)[^\s(]* \((?:[^()]|\([^()]*\))*\)[^\W\d]"
_NAME = r"[^\W\d][\w\u0300-\u036f]*"
_LABEL = rf"(?P<name>{_NAME})(?P<primes>['′]*)(?:\([^()]*\)|\[[^][]*\])?|d{_NAME} ?/ ?d{_NAME}"


class FormulaReader:
    """Gives a formula, a chain of them joined by `=`, or a condition. Raises UnreadableReply."""

    def __init__(self, variables: Sequence[str], advice: str) -> None:
        self._variables, self._advice = variables, advice

    def answer(self, text: str) -> Node:
        """An author may label the answer with anything that is no sum of the variables."""
        if re.search(_OPEN_ARGUMENT, text):
            raise UnreadableReply("Add brackets to show where the function's argument ends.")
        text = typed_maths(text)
        if is_condition(text):
            return self._condition(text, {}, is_typeset=True)
        *lefts, last = self._sides(text)
        sides = [*(side for side in lefts if not self._is_authors_label(side)), last]
        return _chain([self._formula(side, {}, is_typeset=True) for side in sides])

    def reply(self, text: str, names: Mapping[str, float], answer: str) -> Node:
        """`names` are those of the scratch work."""
        if len(text) > MAX_LENGTH:
            raise UnreadableReply(f"A formula can have at most {MAX_LENGTH} characters.")
        text = typed_maths(text)
        if is_condition(text):
            return self._condition(text, names, is_typeset=False)
        authors = sides_of(typed_maths(answer))[:-1]
        labels = {unspaced(side) for side in authors if self._is_authors_label(side)}
        *lefts, last = self._sides(text)
        lefts = [side for side in lefts if not (self._is_label(side) or unspaced(side) in labels)]
        return _chain([self._formula(side, names, is_typeset=False) for side in (*lefts, last)])

    def has_variable(self, text: str) -> bool:
        return any(token.kind == "name" for token in tokens(text, self._variables))

    def _sides(self, text: str) -> list[str]:
        """In `y(x) = 2x`, the left side is y, and no product."""
        first, *others = sides_of(text)
        call = re.fullmatch(rf"({_NAME})\(({_NAME})\)", first)
        is_function = others and call and set(call.groups()) <= set(self._variables)
        return [call[1] if call and is_function else first, *others]

    def _condition(self, text: str, names: Mapping[str, float], is_typeset: bool) -> Node:
        return parse_condition(
            text, self._variables, lambda side: self._formula(side, names, is_typeset)
        )

    def _formula(self, text: str, names: Mapping[str, float], is_typeset: bool) -> Node:
        formula = parse(text, [*self._variables, *names], self._advice, is_typeset)
        values = {name: value for name, value in names.items() if name not in self._variables}
        return replaced(formula, {Name(name): numeral(value) for name, value in values.items()})

    def _is_label(self, side: str) -> bool:
        """A name that is no variable, function or product of them: `w`, `f'(x)`, `dy/dx`."""
        if not (label := re.fullmatch(_LABEL, side)):
            return not side
        kinds = [token.kind for token in tokens(label["name"] or side, self._variables)]
        return bool(label["primes"]) or "?" in kinds or kinds == ["constant"]

    def _is_authors_label(self, side: str) -> bool:
        try:
            parse(side, self._variables, self._advice, is_typeset=True)
        except UnreadableReply:
            alone = "|".join(rf"(?<![^\W\d]){name}(?![^\W\d])" for name in self._variables)
            return not (has_top_level(alone, side) and has_top_level(r".[-+]", side))
        return self._is_label(side)


def _chain(sides: list[Node]) -> Node:
    return applied("=", *sides) if sides[1:] else sides[0]
