"""A program's syntax trees, with the few questions that the checks and rewrites ask of them."""

import ast
import random
from collections.abc import Callable, Iterator

from flashtree.snippets.process.protocol import Program, parse_code, parse_expression


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_EFFECTS = words("add append insert next pop print remove") | {*random.__all__}


class Syntax:
    def __init__(self, program: Program) -> None:
        self.setup = parse_code(program.setup) if program.setup else ast.Module([], [])
        self.code = parse_code(program.code)
        self.expressions = [parse_expression(source) for source in program.evaluated]
        trees = (self.setup, self.code, *self.expressions)
        self.nodes = [node for tree in trees for node in ast.walk(tree)]
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.own_names = {name for node in self.nodes for name in _names_bound(node)}
        self.own_classes = {node.name for node in self.nodes if isinstance(node, ast.ClassDef)}
        self.modules = {module for node in self.nodes for module in modules_imported(node)}
        self.uses_engine = any(module.startswith("flashtree") for module in self.modules)

    def builtin_called(self, node: ast.AST) -> str:
        """The plain name that `node` calls, unless the program has bound that name itself."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return "" if node.func.id in self.own_names else node.func.id
        return ""

    def receiver(self, node: ast.AST) -> str:
        """The name of the function or method to which `node` is a positional argument."""
        call = self.parent[node]
        return name_called(call) if isinstance(call, ast.Call) and node in call.args else ""

    def uses_of(self, name: str) -> list[ast.Name]:
        names = (node for node in self.nodes if isinstance(node, ast.Name) and node.id == name)
        return [node for node in names if isinstance(node.ctx, ast.Load)]

    def is_always(self, node: ast.AST, test: Callable[[ast.expr], bool]) -> bool:
        """Whether `node` is a name that only `name = value` binds, and each value passes `test`."""
        if not isinstance(node, ast.Name) or node.id not in self.own_names:
            return False
        bindings = (self.parent[each] for each in self.nodes if node.id in _names_bound(each))
        return all(
            isinstance(binding, ast.AugAssign)
            or (isinstance(binding, ast.Assign) and test(binding.value))
            for binding in bindings
        )


def has_effects(node: ast.AST) -> bool:
    """Whether `node` names a call that changes something, so that the order of its steps shows."""
    return not _EFFECTS.isdisjoint(map(last_name, ast.walk(node)))


def has_key(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and any(keyword.arg == "key" for keyword in node.keywords)


def last_name(node: ast.AST) -> str:
    """`mean` for both `mean` and `statistics.mean`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def name_called(node: ast.AST) -> str:
    return last_name(node.func) if isinstance(node, ast.Call) else ""


def modules_imported(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(names=names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module="flashtree", level=0, names=names):
            yield from (f"flashtree.{alias.name}" for alias in names)
        case ast.ImportFrom(module=module, level=level):
            yield "." * level + (module or "")


def _names_bound(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            yield name
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.alias():
            yield node.asname or node.name
