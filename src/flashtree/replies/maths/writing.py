"""A formula written out again: as it would be typed, or as LaTeX."""

import re

from flashtree.replies.folding import with_greek_letters
from flashtree.replies.maths.statements import INFINITY, RELATIONS
from flashtree.replies.maths.tree import Literal, Name, Node, Operation, applied, is_operation

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "neg": _SIGNED, "^": _POWER}
_BINDING |= {"%": _POWER, "factorial": _POWER, "//": _PRODUCT}
_LATEX_RELATIONS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne"}
_LATEX_FORMS = {
    "/": r"\frac{%s}{%s}",
    "//": r"\lfloor\frac{%s}{%s}\rfloor ",
    "comb": r"\binom{%s}{%s}",
    "sqrt": r"\sqrt{%s}",
    "cbrt": r"\sqrt[3]{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\lfloor %s\rfloor ",
    "ceil": r"\lceil %s\rceil ",
    "log2": r"\log_2(%s)",
    "log10": r"\log_{10}(%s)",
    **{f"a{name}": rf"\arc{name}(%s)" for name in ("sin", "cos", "tan")},
}


def spelled_out(node: Node, latex: bool = False) -> str:
    """With no more brackets than it needs, and without the `1*` and `+ -` that code leaves."""

    def operand(inner: Node, least: int) -> str:
        binding = _BINDING.get(inner.name, _ATOM) if isinstance(inner, Operation) else _ATOM
        text = spelled_out(inner, latex)
        is_scientific = latex and isinstance(inner, Literal) and "times" in text
        return f"({text})" if binding < least or (is_scientific and least == _ATOM) else text

    if isinstance(node, Literal | Name):
        return _leaf_latex(node) if latex else node.text
    name, (first, *rest) = node
    if name in (*RELATIONS, "and", "or"):
        return _statement(node, latex)
    if latex and name in _LATEX_FORMS:
        return _LATEX_FORMS[name] % tuple(spelled_out(each, latex) for each in node.operands)
    if name in ("+", "-"):
        right = operand(rest[0], _PRODUCT)
        if right.startswith("-"):
            name, right = "-" if name == "+" else "+", right[1:]
        return f"{spelled_out(first, latex)} {name} {right}"
    if name in ("*", "/", "//"):
        if name == "*" and first in (Literal(1, "1"), applied("neg", Literal(1, "1"))):
            return operand(first, _PRODUCT)[:-1] + operand(rest[0], _POWER)
        left, right = operand(first, _PRODUCT), operand(rest[0], _POWER)
        if not latex:
            return left + name + right
        return left + (r" \cdot " if right[0] in ".0123456789" else " ") + right
    if name == "^":
        exponent = f"{{{spelled_out(rest[0], latex)}}}" if latex else operand(rest[0], _ATOM)
        return f"{operand(first, _ATOM)}^{exponent}"
    if name == "neg":
        return f"-{operand(first, _POWER)}"
    if name == "factorial":
        return f"{operand(first, _ATOM)}!"
    if name == "%":
        return operand(first, _ATOM) + (r"\%" if latex else "%")
    arguments = ", ".join(spelled_out(each, latex) for each in node.operands)
    return rf"\operatorname{{{name}}}({arguments})" if latex else f"{name}({arguments})"


def _statement(node: Operation, latex: bool) -> str:
    """`2 < x and x < 5` is written as a chain."""
    if node.name in RELATIONS:
        sign = _LATEX_RELATIONS.get(node.name, node.name) if latex else node.name
        return f" {sign} ".join(spelled_out(side, latex) for side in node.operands)
    text, last_side = "", None
    for part in node.operands:
        written = spelled_out(part, latex)
        sides = part.operands if is_operation(part, *RELATIONS) else (None,)
        if last_side and sides[0] == last_side:
            text += written.removeprefix(spelled_out(last_side, latex))
        else:
            if text:
                text += rf" \text{{ {node.name} }} " if latex else f" {node.name} "
            text += f"({written})" if is_operation(part, "or") else written
        last_side = sides[-1] if node.name == "and" else None
    return text


def _leaf_latex(leaf: Literal | Name) -> str:
    if leaf == INFINITY:
        return r"\infty"
    if isinstance(leaf, Literal) and not leaf.text.isalpha():
        digits, _, exponent = str(leaf.value).partition("e")
        return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
    stem, *index = re.split(r"_|(?<=\D)(?=\d+$)", with_greek_letters(leaf.text), maxsplit=1)
    stem = stem if len(stem) == 1 else rf"\mathrm{{{stem}}}"
    return stem + "".join(f"_{{{each.replace('_', ',')}}}" for each in index)
