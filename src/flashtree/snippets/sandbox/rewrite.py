"""Rewrites a snippet so that the sandbox gives CPython's result, or refuses to give any."""

import ast
import sys

from flashtree.snippets.analysis.syntax import LAZY, SHORT_CIRCUIT, Syntax, has_key, last_name

PREFIX = "_ft_"  # of every name in the prelude, so that a snippet cannot shadow one by accident
_ITEM = PREFIX + "item"


def helper(name: str, *arguments: ast.expr) -> ast.Call:
    """A call to a function of the prelude."""
    return ast.Call(ast.Name(PREFIX + name), list(arguments), [])


class Rewriter(ast.NodeTransformer):
    """Mends laziness, callbacks and `sum`."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax

    def visit_Call(self, node: ast.Call) -> ast.expr:
        builtin = self._syntax.builtin_called(node)
        replacement = self._replacement(node, builtin)
        self.generic_visit(node)
        for keyword in node.keywords:
            if keyword.arg == "key":
                keyword.value = _callback(keyword.value)
        if builtin in ("map", "filter") and node.args:
            node.args[0] = _callback(node.args[0])
        if builtin in SHORT_CIRCUIT and node.args and isinstance(node.args[0], ast.GeneratorExp):
            node.args[0] = helper("iter", _search(node.args[0], builtin))
        if replacement:
            replacement.args += node.args
            replacement.keywords = node.keywords
        return replacement or node

    def _replacement(self, node: ast.Call, builtin: str) -> ast.Call | None:
        """The helper that stands in for the function that `node` calls, if any does."""
        if builtin in LAZY and self._syntax.is_looped_over(node):
            return helper(f"lazy_{builtin}")
        if builtin == "sum" and sys.version_info < (3, 12):
            return helper("running_sum")
        if isinstance(node.func, ast.Attribute) and node.func.attr == "sort" and has_key(node):
            node.args.insert(0, node.func.value)
            node.func = ast.Name("sort")
            return helper("sort_by_key")
        if not self._syntax.uses_engine:
            return None
        if builtin in ("map", "filter") and self._syntax.may_be_eager(node):
            return helper(f"eager_{builtin}")
        if last_name(node.func) == "train_test_split":
            return helper("split", node.func)
        if builtin in ("min", "max", "sorted") and has_key(node):
            return helper("by_key", node.func)
        return None


def _callback(function: ast.expr) -> ast.expr:
    """The sandbox can call a built-in's method but not pass it on, as in `key=counts.get`."""
    if not isinstance(function, ast.Attribute):
        return function
    items = ast.Name(_ITEM)
    arguments: list[ast.expr] = [ast.Starred(items)]
    if last_name(function.value) in ("str", "list", "dict"):
        function.value = ast.Subscript(items, ast.Constant(0))
        arguments = [ast.Starred(ast.Subscript(items, ast.Slice(ast.Constant(1))))]
    parameters = ast.arguments([], [], ast.arg(_ITEM), [], [], None, [])
    return ast.Lambda(parameters, ast.Call(function, arguments, []))


def _search(generator: ast.GeneratorExp, builtin: str) -> ast.expr:
    """A list of at most one item that settles `any`, `all` or `next`, found with no extra work."""
    found: ast.expr = ast.List([generator.elt])
    if builtin != "next":
        settled, nothing = ast.List([ast.Constant(builtin == "any")]), ast.List([])
        branches = (settled, nothing) if builtin == "any" else (nothing, settled)
        found = ast.IfExp(generator.elt, *branches)
    result = ast.Name(PREFIX + "result")
    parameters = ast.arguments([], [ast.arg(_ITEM)], None, [], [], None, [])
    for loop in reversed(generator.generators):
        one_item = ast.comprehension(loop.target, ast.List([ast.Name(_ITEM)]), loop.ifs, 0)
        results = ast.ListComp(result, [one_item, ast.comprehension(result, found, [], 0)])
        found = helper("first", ast.Lambda(parameters, results), loop.iter)
    return found
