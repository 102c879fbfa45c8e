"""Finds where a set's order could show. The sandbox keeps insertion order; CPython does not."""

import ast
from collections.abc import Iterator

from flashtree.snippets.analysis.syntax import Syntax, has_key, last_name

_MAKERS = {"set", "frozenset"}
_SET_METHODS = {"union", "intersection", "difference", "symmetric_difference"}
_BLIND_TO_ORDER = {
    *("len", "sum", "sorted", "min", "max", "any", "all", "bool", "prod", "fsum", "mean", "median"),
    *("issubset", "issuperset", "isdisjoint", "isinstance", *_MAKERS, *_SET_METHODS),
}


def set_order_uses(syntax: Syntax) -> Iterator[ast.expr]:
    """Yield each set that goes anywhere but to a use known to be blind to its order."""
    names = _names_of_sets(syntax)
    for node in syntax.nodes:
        if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        if _is_set(node, names) and not _hides_order(node, syntax, names):
            yield node
        if _makes_sets_elsewhere(node, syntax):
            yield node


def _makes_sets_elsewhere(node: ast.expr, syntax: Syntax) -> bool:
    """As `defaultdict(set)` does, or `keys = d.keys()` once it meets `&` or `-`."""
    is_assigned = isinstance(syntax.parent[node], ast.Assign)
    if _is_dict_view(node) and is_assigned:
        operators = {type(each) for each in syntax.nodes}
        return bool(operators & {ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub})
    is_passed = is_assigned or syntax.receiver(node) in ("defaultdict", "map")
    return is_passed and last_name(node) in _MAKERS


def _names_of_sets(syntax: Syntax) -> set[str]:
    assignments = [pair for node in syntax.nodes for pair in _assignments(node)]
    names: set[str] = set()
    while found := {name for name, value in assignments if _is_set(value, names)} - names:
        names |= found
    return names


def _assignments(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            yield name, value
        case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
            yield name, value
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            for target, value in zip(targets, values, strict=False):
                if isinstance(target, ast.Name):
                    yield target.id, value


def _is_set(node: ast.expr, names: set[str]) -> bool:
    match node:
        case ast.Set() | ast.SetComp():
            return True
        case ast.Name(id=name):
            return name in names
        case ast.Call(func=ast.Attribute(attr="copy", value=original)):
            return _is_set(original, names)
        case ast.Call(func=function):
            return last_name(function) in _MAKERS | _SET_METHODS
        case ast.BinOp(left=left, right=right):
            return any(_is_set(side, names) or _is_dict_view(side) for side in (left, right))
    return False


def _is_dict_view(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and last_name(node.func) in ("keys", "items")


def _hides_order(node: ast.expr, syntax: Syntax, names: set[str]) -> bool:
    parent = syntax.parent[node]
    statement = syntax.parent[parent] if isinstance(parent, ast.Tuple) else parent
    if any(value is node for _, value in _assignments(statement)):
        return True
    match parent:
        case (
            ast.Expression() | ast.Compare() | ast.BinOp() | ast.UnaryOp() | ast.If() | ast.While()
        ):
            return True
        case ast.Attribute(attr=method):
            return method != "pop"
        case ast.AugAssign(target=changed) | ast.Call(func=ast.Attribute(changed, "update")):
            return _is_set(changed, names)
    return _is_read_blindly(node, syntax)


def _is_read_blindly(node: ast.AST, syntax: Syntax) -> bool:
    """Whether the items of `node` only reach something like `sum`, perhaps by way of a list."""
    parent = syntax.parent[node]
    if isinstance(parent, ast.comprehension):
        whole = syntax.parent[parent]
        return isinstance(whole, ast.SetComp) or _is_read_blindly(whole, syntax)
    if syntax.receiver(node) in ("list", "tuple"):
        return _is_read_blindly(parent, syntax)
    joins = syntax.receiver(node) == "sum" and len(getattr(parent, "args", ())) > 1  # sum(x, [])
    return syntax.receiver(node) in _BLIND_TO_ORDER and not (joins or has_key(parent))
