"""Exact algebra: a formula as a ratio of polynomials, in its variables and its other parts."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from flashtree.replies.maths.balls import fraction_of, is_rounded
from flashtree.replies.maths.sampling import TOO_SLOW
from flashtree.replies.maths.tree import (
    Literal,
    Node,
    applied,
    is_operation,
    names_in,
    numeral,
    terms_of,
)
from flashtree.replies.verdict import UnreadableReply

# Nothing can interrupt FLINT, so it is given only work that is quick.
_MOST_TERMS = 300
_HIGHEST_DEGREE = 40
_MOST_BITS = 4000
_ARITHMETIC = ("+", "-", "*", "/", "neg")


class Ratio(NamedTuple):
    """In lowest terms."""

    numerator: fmpq_mpoly
    denominator: fmpq_mpoly


class Algebra:
    """Works on a formula and its parts. An atom is a variable, or a part such as sin(x) or pi.

    Raises UnreadableReply for a polynomial that is too large.
    """

    def __init__(self, node: Node) -> None:
        self.atoms = list(dict.fromkeys(_atoms_in(node)))
        self._ring = fmpq_mpoly_ctx.get(("a", max(len(self.atoms), 1)))

    def ratio(self, node: Node) -> Ratio:
        one = self._ring.constant(1)
        if (exponent := _whole_exponent(node)) is not None and is_operation(node, "^"):
            top, bottom = self.ratio(node.operands[0])
            if exponent < 0:
                top, bottom = bottom, top
            tops, bottoms = [top] * abs(exponent), [bottom] * abs(exponent)
            return _lowest(reduce(_times, tops, one), reduce(_times, bottoms, one))
        if (fraction := _exact_fraction(node)) is not None:
            return Ratio(self._ring.constant(fraction), one)
        if not is_operation(node, *_ARITHMETIC):
            return Ratio(self._ring.gen(self.atoms.index(node)), one)
        (a, b), *others = [self.ratio(operand) for operand in node.operands]
        if node.name == "neg":
            return Ratio(-a, b)
        c, d = others[0]
        if node.name == "*":
            return _lowest(_times(a, c), _times(b, d))
        if node.name == "/":
            return _lowest(_times(a, d), _times(b, c))
        return _lowest(_times(a, d) + _times(c if node.name == "+" else -c, b), _times(b, d))

    def formula(self, polynomial: fmpq_mpoly) -> Node:
        return applied("sum", *[self.term(*term) for term in polynomial.terms()] or [numeral(0)])

    def term(self, exponents: tuple[int, ...], coefficient: fmpq) -> Node:
        term: Node = applied("/", numeral(int(coefficient.p)), numeral(int(coefficient.q)))
        for atom, exponent in zip(self.atoms, exponents, strict=False):
            if exponent:
                term = applied("*", term, applied("^", atom, numeral(int(exponent))))
        return term


def without_denominators(node: Node) -> Node | None:
    """The numerator, in lowest terms. None if there is nothing to clear, or too much."""
    algebra = Algebra(node)
    try:
        numerator, denominator = algebra.ratio(node)
    except UnreadableReply:
        return None
    return None if denominator.is_constant() else algebra.formula(numerator)


def is_expanded(node: Node) -> bool:
    """No sum is left to multiply out, and no two terms are alike."""
    algebra, kinds = Algebra(node), set()
    for term in terms_of(node):
        if any(len(terms_of(factor)) > 1 and names_in(factor) for factor in _factors(term, False)):
            return False
        numerator, denominator = algebra.ratio(term)
        if not numerator.is_zero():
            kind = str(_monic(numerator)), str(_monic(denominator))
            if kind in kinds:
                return False
            kinds.add(kind)
    return True


def is_factored(node: Node) -> bool:
    """No factor splits further over the rationals."""
    return all([power for _, power in parts] in ([], [1]) for _, parts in _factorings(node))


def has_common_number(node: Node) -> bool:
    """As `2x + 4` has, and `2(x + 2)` has not."""
    return any(abs(content.p) > 1 for content, _ in _factorings(node))


def _factorings(node: Node) -> Iterator[tuple[fmpq, list[tuple[fmpq_mpoly, int]]]]:
    """For each factor that is a sum, its content and its irreducible factors."""
    algebra = Algebra(node)
    for factor in _factors(node, with_divisors=True):
        if len(terms_of(factor)) > 1 and names_in(factor):
            yield algebra.ratio(factor).numerator.factor()


def _factors(node: Node, with_divisors: bool) -> Iterator[Node]:
    exponent = _whole_exponent(node)
    if is_operation(node, "*", "neg") or (with_divisors and is_operation(node, "/")):
        inner = node.operands
    elif is_operation(node, "/") or (is_operation(node, "^") and exponent is not None):
        is_divisor = exponent is not None and exponent < 0
        inner = () if is_divisor and not with_divisors else node.operands[:1]
    else:
        yield node
        return
    for operand in inner:
        yield from _factors(operand, with_divisors)


def _atoms_in(node: Node) -> Iterator[Node]:
    if is_operation(node, *_ARITHMETIC):
        for operand in node.operands:
            yield from _atoms_in(operand)
    elif is_operation(node, "^") and _whole_exponent(node) is not None:
        yield from _atoms_in(node.operands[0])
    elif _exact_fraction(node) is None:
        yield node


def _exact_fraction(node: Node) -> fmpq | None:
    return fraction_of(node) if isinstance(node, Literal) and not is_rounded(node) else None


def _whole_exponent(node: Node) -> int | None:
    """Of a power. 10^30 is a number like any other, so its exponent may be higher."""
    if not is_operation(node, "^"):
        return None
    (base, exponent), sign = node.operands, 1
    if is_operation(exponent, "neg"):
        exponent, sign = exponent.operands[0], -1
    fraction = _exact_fraction(exponent)
    highest = _HIGHEST_DEGREE if _exact_fraction(base) is None else 400
    if fraction is None or fraction.q != 1 or fraction > highest:
        return None
    return sign * int(fraction.p)


def _times(one: fmpq_mpoly, other: fmpq_mpoly) -> fmpq_mpoly:
    product = one * other
    is_large = len(product) > _MOST_TERMS or product.total_degree() > _HIGHEST_DEGREE
    if is_large or any(number.height_bits() > _MOST_BITS for number in product.coeffs()):
        raise UnreadableReply(TOO_SLOW)
    return product


def _lowest(numerator: fmpq_mpoly, denominator: fmpq_mpoly) -> Ratio:
    if denominator.is_zero():
        raise UnreadableReply("That divides by zero.")
    common = numerator.gcd(denominator) * denominator.leading_coefficient()
    return Ratio(numerator / common, denominator / common)


def _monic(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    return polynomial / polynomial.leading_coefficient()
