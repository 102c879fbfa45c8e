"""Finds code that the sandbox lacks, or would run differently from CPython without saying so.

This is about right answers, not safety: the sandbox holds whatever slips past these checks.
"""

import ast
from collections.abc import Iterator

from flashtree.snippets.analysis.iterators import would_differ
from flashtree.snippets.analysis.modules import missing_modules, missing_names
from flashtree.snippets.analysis.set_order import set_order_uses
from flashtree.snippets.analysis.syntax import Syntax, last_name, name_called, words

_UNLIKE_BUILTINS = words(
    "__import__ ascii breakpoint bytearray callable classmethod compile delattr dir eval exec exit "
    "getattr globals hasattr hash help id input locals memoryview open property quit setattr "
    "staticmethod super vars"
)
_MISSING_SYNTAX = {
    ast.Yield: "`yield`",
    ast.YieldFrom: "`yield`",
    ast.Delete: "`del`",
    ast.AsyncFunctionDef: "`async`",
    ast.TryStar: "`except*`",
}
_SPECIAL_NAMES = words(
    "__init__ __post_init__ __repr__ __str__ __eq__ __call__ __name__ "
    "__add__ __sub__ __mul__ __truediv__"
)
# What the sandbox raises where it lacks something. Catching one would hide the gap.
GAP_ERRORS = words(
    "AttributeError ImportError MemoryError NameError NotImplementedError RuntimeError TypeError"
)
_MUTABLE_DISPLAYS = (ast.List, ast.Dict, ast.ListComp, ast.DictComp)


def first_difference(syntax: Syntax) -> tuple[int, str] | None:
    """The line and the reason, if the program needs full Python."""
    return min(missing_modules(syntax), default=None) or min(_other_reasons(syntax), default=None)


def _other_reasons(syntax: Syntax) -> Iterator[tuple[int, str]]:
    yield from missing_names(syntax)
    for use in set_order_uses(syntax):
        yield use.lineno, "it may depend on the order of a set (sorted(...) avoids that)"
    for node in syntax.nodes:
        if isinstance(node, ast.stmt | ast.expr | ast.ExceptHandler):
            reason = _missing(node, syntax) or _unlike(node, syntax)
            if reason:
                yield node.lineno, reason


def _missing(node: ast.AST, syntax: Syntax) -> str | None:
    if type(node) in _MISSING_SYNTAX:
        return f"it uses {_MISSING_SYNTAX[type(node)]}"
    match node:
        case ast.Name(id=name) if name in _UNLIKE_BUILTINS - syntax.own_names:
            return f"it uses {name}()"
        case ast.FunctionDef(name=name) | ast.Attribute(attr=name) | ast.Name(id=name) if (
            name.startswith("__") and name not in _SPECIAL_NAMES and name.strip("_")
        ):
            return f"it uses {name}"
        case ast.FunctionDef(decorator_list=[_, *_]) if type(syntax.parent[node]) is ast.ClassDef:
            return "it decorates a method"
        case ast.ClassDef(bases=bases) if node.keywords or not _are_own_classes(bases, syntax):
            return "it extends a class that it does not define"
        case ast.Subscript(slice=ast.Tuple(elts=parts)) if ast.Slice in map(type, parts):
            return "it slices an array along two axes"
    return None


def _are_own_classes(bases: list[ast.expr], syntax: Syntax) -> bool:
    known = syntax.own_classes | {"object"}
    return len(bases) < 2 and all(last_name(base) in known for base in bases)


def _unlike(node: ast.AST, syntax: Syntax) -> str | None:
    if would_differ(node, syntax):
        kind = f"{name}(...)" if (name := name_called(node)) else "a generator"
        return f"it keeps {kind}, which the sandbox would read differently (list(...) avoids that)"
    match node:
        case ast.Compare() if _compares_identity(node, syntax):
            return "it compares objects with `is`"
        case ast.ExceptHandler() if errors_caught(node) & GAP_ERRORS:
            return "it catches errors that could hide what the sandbox lacks"
        case ast.Attribute(ctx=ast.Store()) if syntax.uses_engine:
            if last_name(node.value) != "self":
                return "it sets an attribute, which would not reach an object of the engine"
    return None


def errors_caught(handler: ast.ExceptHandler) -> set[str]:
    return set(map(last_name, ast.walk(handler.type))) if handler.type else {"BaseException"}


def _compares_identity(node: ast.Compare, syntax: Syntax) -> bool:
    """Whether equal numbers, texts or tuples are one object is up to the interpreter."""
    operands = [node.left, *node.comparators]
    return any(
        isinstance(operator, ast.Is | ast.IsNot)
        and not any(_has_plain_identity(operand, syntax) for operand in pair)
        for operator, *pair in zip(node.ops, operands, operands[1:], strict=False)
    )


def _has_plain_identity(node: ast.AST, syntax: Syntax) -> bool:
    if isinstance(node, ast.Constant):
        return node.value is None or isinstance(node.value, bool)
    return name_called(node) == "type" or syntax.is_always(
        node,
        lambda value: (
            isinstance(value, _MUTABLE_DISPLAYS) or name_called(value) in syntax.own_classes
        ),
    )
