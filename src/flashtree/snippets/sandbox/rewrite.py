"""Rewrites a snippet so that the sandbox gives CPython's result, or refuses to give any."""

import ast
import sys

from flashtree.snippets.analysis.differences import GAP_ERRORS, errors_caught
from flashtree.snippets.analysis.iterators import LAZY, SHORT_CIRCUIT, can_be_lazy, may_be_eager
from flashtree.snippets.analysis.syntax import Syntax, has_key, last_name

PREFIX = "_ft_"  # of every name in the prelude, so that a snippet cannot shadow one by accident
_ITEM = PREFIX + "item"


def helper(name: str, *arguments: ast.expr) -> ast.Call:
    """A call to a function of the prelude."""
    return ast.Call(ast.Name(PREFIX + name), list(arguments), [])


class Rewriter(ast.NodeTransformer):
    """Mends laziness, callbacks, `sum` and handlers that catch everything."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        # Settled first, because rewriting changes the trees that these questions look at.
        self._lazy = {node for node in syntax.nodes if _must_be_lazy(node, syntax)}

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.expr:
        self.generic_visit(node)
        return _nested("lazily", node, ast.List([node.elt])) if node in self._lazy else node

    def visit_Try(self, node: ast.Try) -> ast.Try:
        """Let no catch-all hide a gap in the sandbox."""
        self.generic_visit(node)
        if any(errors_caught(each) & {"Exception", "BaseException"} for each in node.handlers):
            gaps = ast.Tuple([ast.Name(PREFIX + name) for name in sorted(GAP_ERRORS)])
            node.handlers.insert(0, ast.ExceptHandler(gaps, None, [ast.Raise(lineno=0)]))
        return node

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
        if node in self._lazy:
            return helper(f"lazy_{builtin}")
        if builtin == "sum" and sys.version_info < (3, 12):
            return helper("running_sum")
        if isinstance(node.func, ast.Attribute) and node.func.attr == "sort" and has_key(node):
            node.args.insert(0, node.func.value)
            node.func = ast.Name("sort")
            return helper("sort_by_key")
        if not self._syntax.uses_engine:
            return None
        if builtin in ("map", "filter") and may_be_eager(node, self._syntax):
            return helper(f"eager_{builtin}")
        if last_name(node.func) == "train_test_split":
            return helper("split", node.func)
        if builtin in ("min", "max", "sorted") and has_key(node):
            return helper("by_key", node.func)
        return None


def _must_be_lazy(node: ast.AST, syntax: Syntax) -> bool:
    is_list_there = isinstance(node, ast.GeneratorExp) or syntax.builtin_called(node) in LAZY
    return is_list_there and can_be_lazy(node, syntax)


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
    return _nested("first", generator, found)


def _nested(combine: str, generator: ast.GeneratorExp, results: ast.expr) -> ast.expr:
    """Each `for` of the generator as `combine(lambda item: results if it passes, items)`."""
    parameters = ast.arguments([], [ast.arg(_ITEM)], None, [], [], None, [])
    for loop in reversed(generator.generators):
        one_item = ast.comprehension(loop.target, ast.List([ast.Name(_ITEM)]), loop.ifs, 0)
        if_it_passes = ast.ListComp(results, [one_item])
        results = helper(combine, ast.Lambda(parameters, if_it_passes), loop.iter)
    return results
