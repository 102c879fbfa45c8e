"""A program's syntax trees, with the few questions that the checks and rewrites ask of them."""

import ast
import itertools
import random
from collections.abc import Iterator

from flashtree.snippets.process.protocol import Program, parse_code, parse_expression


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LAZY = words("zip enumerate reversed")
SHORT_CIRCUIT = words("any all next")
# Functions and methods that read an iterable once, and to its end.
_EXHAUSTIVE = words(
    "sum list tuple set frozenset dict sorted min max join extend update Counter deque reduce "
    "prod fsum mean fmean median mode variance pvariance stdev pstdev combinations permutations "
    "product split_impurity information_gain"
)
# Functions that give their items out again, one at a time.
_PASSING_ON = LAZY | words("map filter accumulate chain from_iterable pairwise zip_longest")
# Calls that change something, so that their order shows.
_EFFECTS = words("add append next pop print") | {*random.__all__}


class Syntax:
    def __init__(self, program: Program) -> None:
        self.setup = parse_code(program.setup) if program.setup else ast.Module([], [])
        self.code = parse_code(program.code)
        self.expressions = [parse_expression(source) for source in program.evaluated]
        trees = (self.setup, self.code, *self.expressions)
        self.nodes = [node for tree in trees for node in ast.walk(tree)]
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.own_names = {name for node in self.nodes for name in _names_bound(node)}
        self.modules = {module for node in self.nodes for module in modules_imported(node)}
        self.uses_engine = any(module.startswith("flashtree") for module in self.modules)

    def builtin_called(self, node: ast.AST) -> str:
        """The plain name that `node` calls, unless the program has bound that name itself."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return "" if node.func.id in self.own_names else node.func.id
        return ""

    def receiver(self, node: ast.AST) -> str:
        """The name of the function or method to which `node` is a positional argument."""
        call = self.parent.get(node)
        if isinstance(call, ast.Call) and node in call.args:
            return last_name(call.func)
        return ""

    def is_read_whole(self, node: ast.AST) -> bool:
        """Whether the iterable `node` is read at once and to its end, so laziness cannot matter."""
        match self.parent.get(node):
            case ast.Starred() | ast.Assign(targets=[ast.Tuple() | ast.List()]):
                return True
            case ast.comprehension(iter=iterable):
                return iterable is node
            case ast.Call() as call if self.receiver(node) in _PASSING_ON:
                return self.is_read_whole(call)
        return self.receiver(node) in _EXHAUSTIVE

    def may_be_eager(self, node: ast.AST) -> bool:
        """Whether, moreover, making all its items before any is used could not show."""
        parent = self.parent[node]
        in_one_go = isinstance(parent, ast.Starred | ast.Assign) or (
            self.receiver(node) in _EXHAUSTIVE - {"reduce"} and not has_key(parent)
        )
        names = set(map(last_name, ast.walk(node)))
        match parent:
            case ast.Call(func=ast.Attribute(value=growing, attr="extend" | "update")):
                if (last_name(growing) or None) in names:  # it reads what it is adding to
                    return False
        return self.is_read_whole(node) and (in_one_go or not names & _EFFECTS)

    def iterator_called(self, node: ast.AST) -> bool:
        """Whether `node` calls `iter`, `map`, `filter` or a function of itertools."""
        if self.builtin_called(node) in ("iter", "map", "filter"):
            return True
        match node:
            case ast.Call(func=ast.Name(id=name)):
                return "itertools" in self.modules and name in vars(itertools)
            case ast.Call(func=ast.Attribute(value=owner)):
                return last_name(owner) in ("itertools", "chain")
        return False

    def is_looped_over(self, node: ast.AST) -> bool:
        """Whether a `for` reads `node`, directly or through zip and the like."""
        match self.parent.get(node):
            case ast.For(iter=iterable) | ast.comprehension(iter=iterable):
                return iterable is node
            case ast.Call() as call if self.builtin_called(call) in LAZY:
                return self.is_looped_over(call)
        return False


def has_key(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and any(keyword.arg == "key" for keyword in node.keywords)


def last_name(node: ast.AST) -> str:
    """`mean` for both `mean` and `statistics.mean`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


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
