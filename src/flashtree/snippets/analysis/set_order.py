"""Finds where a set's order could show. The sandbox keeps insertion order; CPython does not."""

import ast
from collections.abc import Iterator

from flashtree.snippets.analysis.syntax import Syntax, has_effects, has_key, last_name, name_called

_MAKERS = {"set", "frozenset"}
_SET_METHODS = {"union", "intersection", "difference", "symmetric_difference"}
_BLIND_TO_ORDER = {
    *("len", "sum", "sorted", "min", "max", "any", "all", "bool", "prod", "fsum", "mean", "median"),
    *("issubset", "issuperset", "isdisjoint", "isinstance", *_MAKERS, *_SET_METHODS),
}


def set_order_uses(syntax: Syntax) -> Iterator[ast.expr]:
    """Yield each set that goes anywhere but to a use known to be blind to its order."""
    sets = _Sets(syntax)
    for node in syntax.nodes:
        if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        if (sets.is_set(node) and not sets.hides_order(node)) or _is_set_factory(node, syntax):
            yield node


def _is_set_factory(node: ast.expr, syntax: Syntax) -> bool:
    """As in `defaultdict(set)`, whose sets cannot be followed."""
    is_assigned = isinstance(syntax.parent[node], ast.Assign)
    is_passed = is_assigned or syntax.receiver(node) in ("defaultdict", "map")
    return is_passed and last_name(node) in _MAKERS


class _Sets:
    """Follows sets through assignments, and into the program's own functions."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        bindings = [*_assignments(syntax), *_arguments(syntax)]
        self._bound = {value for _, value in bindings}
        self._views: set[str] = set()  # `d.keys()` makes a set once it meets `&` or `-`
        self._names: set[str] = set()
        for names, test in ((self._views, self._is_view), (self._names, self.is_set)):
            while found := {name for name, value in bindings if test(value)} - names:
                names |= found

    def is_set(self, node: ast.expr) -> bool:
        match node:
            case ast.Set() | ast.SetComp():
                return True
            case ast.Name(id=name):
                return name in self._names
            case ast.Call(func=ast.Attribute(attr="copy", value=original)):
                return self.is_set(original)
            case ast.BinOp(left=left, right=right):
                return any(self.is_set(side) or self._is_view(side) for side in (left, right))
        return name_called(node) in _MAKERS | _SET_METHODS

    def _is_view(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Name):
            return node.id in self._views
        return name_called(node) in ("keys", "items")

    def hides_order(self, node: ast.expr) -> bool:
        if node in self._bound:
            return True
        match self._syntax.parent[node]:
            case ast.Expression() | ast.Compare() | ast.BinOp() | ast.UnaryOp():
                return True
            case ast.If() | ast.While():
                return True
            case ast.Attribute(attr=method):
                return method != "pop"
            case ast.AugAssign(target=changed) | ast.Call(func=ast.Attribute(changed, "update")):
                return self.is_set(changed)
            case ast.For() as loop:
                return _only_adds_up(loop, self._syntax)
        return _is_read_blindly(node, self._syntax)


def _assignments(syntax: Syntax) -> Iterator[tuple[str, ast.expr]]:
    for node in syntax.nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                yield name, value
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                yield name, value
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                for target, value in zip(targets, values, strict=False):
                    if isinstance(target, ast.Name):
                        yield target.id, value


def _arguments(syntax: Syntax) -> Iterator[tuple[str, ast.expr]]:
    """The parameters of the program's own functions, with what each call passes to them."""
    for function in (node for node in syntax.nodes if isinstance(node, ast.FunctionDef)):
        parameters = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
        for use in syntax.uses_of(function.name):
            match syntax.parent[use]:
                case ast.Call(callee, args) if callee is use and ast.Starred not in map(type, args):
                    yield from zip(parameters, args, strict=False)


def _only_adds_up(loop: ast.For, syntax: Syntax) -> bool:
    """Whether the loop does nothing but `total += ...` to numbers, which it does not look at."""
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    totals = set()
    for node in inside:
        match node:
            case ast.AugAssign(total, ast.Add() | ast.Sub()) if syntax.is_always(total, _is_number):
                totals.add(last_name(total))
            case ast.stmt() if not isinstance(node, ast.If):
                return False
    read = {use for total in totals for use in syntax.uses_of(total)}
    items = {use for part in ast.walk(loop.target) for use in syntax.uses_of(last_name(part))}
    return read.isdisjoint(inside) and items <= set(inside) and not has_effects(loop)


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


def _is_read_blindly(node: ast.AST, syntax: Syntax) -> bool:
    """Whether the items of `node` only reach something like `sum`, perhaps by way of a list."""
    parent = syntax.parent[node]
    if isinstance(parent, ast.comprehension):
        whole = syntax.parent[parent]
        is_blind = isinstance(whole, ast.SetComp) or _is_read_blindly(whole, syntax)
        return is_blind and not has_effects(whole)
    if syntax.receiver(node) in ("list", "tuple"):
        return _is_read_blindly(parent, syntax)
    joins = syntax.receiver(node) == "sum" and len(getattr(parent, "args", ())) > 1  # sum(x, [])
    return syntax.receiver(node) in _BLIND_TO_ORDER and not (joins or has_key(parent))
