"""Notices what the code under test does to the arguments that a test gives it."""

import ast
from collections.abc import Collection, Iterator
from typing import Any

from flashtree.snippets.process.comparable import state_of

WATCH = "_ft_watch"  # the name under which a test finds the Watch


def calls_to(names: Collection[str], tree: ast.AST) -> Iterator[ast.Call]:
    """As in `sort(xs)` and `Sorter().sort(xs)`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and not names_in(node.func).isdisjoint(names):
            yield node


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def watch_arguments(tree: ast.AST, names: Collection[str]) -> None:
    """Turn `sort(xs)` into `sort(WATCH(xs, "xs"))`."""
    calls = list(calls_to(names, tree))
    written = (node for call in calls for node in ast.walk(call) if isinstance(node, ast.expr))
    texts = {node: ast.unparse(node) for node in written}  # before any inner call is rewritten

    def watched(argument: ast.expr) -> ast.expr:
        if isinstance(argument, ast.Starred):
            return ast.Starred(watched(argument.value), ast.Load())
        return ast.Call(ast.Name(WATCH, ast.Load()), [argument, ast.Constant(texts[argument])], [])

    for call in calls:
        call.args = [watched(argument) for argument in call.args]
        for keyword in call.keywords:
            keyword.value = watched(keyword.value)
    ast.fix_missing_locations(tree)


class Watch:
    def __init__(self, hidden_classes: Collection[str]) -> None:
        self._hidden_classes = hidden_classes
        self._arguments: list[tuple[str, Any, Any]] = []

    def __call__(self, argument: Any, text: str) -> Any:
        self._arguments.append((text, argument, state_of(argument, self._hidden_classes)))
        return argument

    def changes(self) -> list[list[Any]]:
        """Of each changed argument that can be compared: its number, text, and both states."""
        found = []
        for number, (text, argument, before) in enumerate(self._arguments):
            if before is not None and (after := state_of(argument, self._hidden_classes)) != before:
                found.append([number, text, before, after])
        return found
