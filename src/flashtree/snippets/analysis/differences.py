"""Finds code that the sandbox lacks, or would run differently from CPython without saying so.

This is about right answers, not safety: the sandbox holds whatever slips past these checks.
"""

import ast
from collections.abc import Iterator

from flashtree.snippets.analysis.set_order import set_order_uses
from flashtree.snippets.analysis.syntax import (
    LAZY,
    SHORT_CIRCUIT,
    Syntax,
    last_name,
    modules_imported,
    words,
)

_MODULES = words(
    "flashtree flashtree.tree flashtree.datasets bisect collections copy dataclasses decimal "
    "functools itertools json math random statistics typing"
)
_MISSING_FROM_MODULES = words(
    "ChainMap OrderedDict UserDict UserList UserString SystemRandom asdict astuple make_dataclass "
    "cached_property cmp_to_key partialmethod singledispatch total_ordering wraps NormalDist "
    "correlation covariance geometric_mean harmonic_mean linear_regression median_grouped"
)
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
_SPECIAL_NAMES = words("__init__ __repr__ __str__ __eq__ __name__")
# What the sandbox raises where it lacks something. Catching one would hide the gap.
_GAP_ERRORS = words(
    "BaseException Exception AttributeError ImportError MemoryError NameError "
    "NotImplementedError RuntimeError TypeError"
)


def first_difference(syntax: Syntax) -> tuple[int, str] | None:
    """The line and the reason, if the program needs full Python."""
    return min(_imports(syntax), default=None) or min(_other_reasons(syntax), default=None)


def _imports(syntax: Syntax) -> Iterator[tuple[int, str]]:
    for node in syntax.nodes:
        if isinstance(node, ast.stmt):
            for module in modules_imported(node):
                if module not in _MODULES:
                    yield node.lineno, f"it imports {module}"


def _other_reasons(syntax: Syntax) -> Iterator[tuple[int, str]]:
    for use in set_order_uses(syntax):
        yield use.lineno, "it may depend on the order of a set (sorted(...) avoids that)"
    for node in syntax.nodes:
        if isinstance(node, ast.stmt | ast.expr | ast.alias | ast.ExceptHandler):
            reason = _missing(node, syntax) or _unlike(node, syntax)
            if reason:
                yield node.lineno, reason


def _missing(node: ast.AST, syntax: Syntax) -> str | None:
    if type(node) in _MISSING_SYNTAX:
        return f"it uses {_MISSING_SYNTAX[type(node)]}"
    match node:
        case ast.Name(id=name) if name in _UNLIKE_BUILTINS - syntax.own_names:
            return f"it uses {name}()"
        case ast.alias(name=name) | ast.Attribute(attr=name) if name in _MISSING_FROM_MODULES:
            return f"it uses {name}"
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
    own = {node.name for node in syntax.nodes if isinstance(node, ast.ClassDef)}
    return len(bases) < 2 and all(last_name(base) in own | {"object"} for base in bases)


def _unlike(node: ast.AST, syntax: Syntax) -> str | None:
    if _is_kept_iterator(node, syntax):
        kind = f"{name}(...)" if (name := _called(node)) else "a generator"
        return f"it keeps {kind}, which the sandbox would read differently (list(...) avoids that)"
    match node:
        case ast.Compare() if _compares_identity(node):
            return "it compares objects with `is`"
        case ast.ExceptHandler(type=caught) if (
            caught is None or {last_name(part) for part in ast.walk(caught)} & _GAP_ERRORS
        ):
            return "it catches errors that could hide what the sandbox lacks"
        case ast.Attribute(ctx=ast.Store()) if syntax.uses_engine:
            if last_name(node.value) != "self":
                return "it sets an attribute, which would not reach an object of the engine"
    return None


def _is_kept_iterator(node: ast.AST, syntax: Syntax) -> bool:
    """Whether `node` makes an iterator that is used in a way that `rewrite` cannot make exact."""
    if isinstance(node, ast.GeneratorExp):
        if syntax.builtin_called(syntax.parent[node]) in SHORT_CIRCUIT:
            return ast.NamedExpr in map(type, ast.walk(node))
        return not syntax.may_be_eager(node)
    if syntax.builtin_called(node) in LAZY or _called(node) == "elements":
        return not (syntax.is_read_whole(node) or syntax.is_looped_over(node))
    # These are lazy, but once one is kept, a generator that runs ahead could drain it.
    is_kept = isinstance(syntax.parent[node], ast.Assign | ast.Return)
    return is_kept and syntax.iterator_called(node) and not syntax.is_read_whole(node)


def _called(node: ast.AST) -> str:
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def _compares_identity(node: ast.Compare) -> bool:
    """`x is None` and `type(x) is int` agree; whether equal values are one object does not."""
    operands = [node.left, *node.comparators]
    for operator, *pair in zip(node.ops, operands, operands[1:], strict=False):
        if isinstance(operator, ast.Is | ast.IsNot) and not any(map(_is_singleton, pair)):
            return True
    return False


def _is_singleton(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return node.value is None or isinstance(node.value, bool)
    return isinstance(node, ast.Call) and last_name(node.func) == "type"
