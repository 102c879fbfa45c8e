"""Whether a reply is the answer: as a formula or an equation, and up to an arbitrary constant."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from flashtree.decks.model import Precision, Variable
from flashtree.replies.maths.polynomials import without_denominators
from flashtree.replies.maths.sampling import Difference, Samples
from flashtree.replies.maths.tree import Name, Node, applied, is_operation, numeral, replaced

_CONSTANT_RANGE = (1.0, 9.0)  # so that ln(C) is a constant too


class Equality:
    """An equation is left minus right, up to a factor, with or without its denominators."""

    def __init__(
        self, answer: Node, variables: Sequence[Variable], precision: Precision, constant: str = ""
    ) -> None:
        self._answer, self._precision, self._constant = answer, precision, constant
        self._variables = tuple(
            Variable(constant, _CONSTANT_RANGE) if each == Variable(constant) else each
            for each in variables
        )

    def flaw(self) -> str | None:
        if self._plain.are_enough:
            return None
        fix = "Give the variables ranges, as in `x: [0, 5]`"
        return f"has a value at too few of the points tried. {fix}"

    def warm_up(self) -> None:
        for samples in self._samples:
            list(samples)

    def difference(self, reply: Node) -> Difference | None:
        if reply == self._answer:
            return None
        if self.lacks_constant(reply):
            return Difference({})
        differences = []
        for form in map(self._without_constant, _forms_of(reply)):
            for samples in self._samples:
                if not (difference := samples.difference(form)):
                    return None
                differences.append(difference)
                if not difference.has_value:
                    return difference
        return differences[0]

    def lacks_constant(self, reply: Node) -> bool:
        return self._has_added_constant and not self._depends_on_constant(_residual(reply))

    @cached_property
    def _plain(self) -> Samples:
        return self._sampled(_residual(self._answer))

    @cached_property
    def _samples(self) -> list[Samples]:
        _, *cleared = _forms_of(self._answer)
        if not self._has_added_constant:
            return [self._plain, *map(self._sampled, cleared)]
        forms = (_residual(self._answer), *filter(self._adds_constant, cleared))
        return [self._sampled(self._without_constant(form)) for form in forms]

    def _sampled(self, formula: Node) -> Samples:
        is_equation = is_operation(self._answer, "=")
        return Samples(formula, self._variables, self._precision, up_to_factor=is_equation)

    @cached_property
    def _origin(self) -> dict[Node, Node]:
        """A point where the answer has a value, in every variable but the constant."""
        point = next(iter(self._plain)).point
        names = (name for name in point if name != self._constant)
        return {Name(name): numeral(float(f"{float(point[name]):.9g}")) for name in names}

    @cached_property
    def _has_added_constant(self) -> bool:
        """Elsewhere, as in C e^x, the constant is a variable like the others."""
        residual = _residual(self._answer)
        return bool(self._constant) and self._adds_constant(residual)

    def _without_constant(self, formula: Node) -> Node:
        """Less its value at one point, which leaves nothing of an added constant."""
        return _less_value_at(formula, self._origin) if self._has_added_constant else formula

    def _adds_constant(self, formula: Node) -> bool:
        rest = _less_value_at(formula, self._origin)
        return self._depends_on_constant(formula) and not self._depends_on_constant(rest)

    def _depends_on_constant(self, formula: Node) -> bool:
        fixed = replaced(formula, {Name(self._constant): numeral(1)})
        if fixed == formula:
            return False
        difference = Samples(formula, self._variables, Precision()).difference(fixed)
        return bool(difference and difference.point)


def _residual(statement: Node) -> Node:
    return applied("-", *statement.operands) if is_operation(statement, "=") else statement


def _forms_of(statement: Node) -> Iterator[Node]:
    yield _residual(statement)
    if is_operation(statement, "=") and (cleared := without_denominators(_residual(statement))):
        yield cleared


def _less_value_at(formula: Node, point: dict[Node, Node]) -> Node:
    return applied("-", formula, replaced(formula, point))
