"""Rewrites a snippet that uses the engine, whose arrays are lists in the sandbox."""

import ast
import builtins

from flashtree.snippets.analysis.syntax import Syntax, last_name
from flashtree.snippets.sandbox.rewrite import PREFIX, helper

_NEVER_ARRAYS = (ast.Constant, ast.BinOp, ast.Compare, ast.List, ast.Starred)


class ArrayGuard(ast.NodeTransformer):
    """Tracks the lists that stand for arrays, and stops where a list behaves unlike an array."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax

    def visit_Call(self, node: ast.Call) -> ast.expr:
        builtin = self._syntax.builtin_called(node)
        if builtin in ("bool", "repr", "type", "isinstance") or "copy" in last_name(node.func):
            node.args = [self._wrapped(argument) for argument in node.args]
        elif builtin in ("print", "str"):
            node.args = [self._wrapped(argument, "printable") for argument in node.args]
        else:
            node.args = [self.visit(argument) for argument in node.args]
        node.keywords = [self.visit(keyword) for keyword in node.keywords]
        if not isinstance(node.func, ast.Attribute):
            node.func = self.visit(node.func)
            is_local = last_name(node.func).startswith(PREFIX) or hasattr(builtins, builtin)
            return node if is_local else helper("received", node)
        node.func.value = self.visit(node.func.value)
        if node.func.attr in ("tolist", "copy") and not node.args:
            return helper(node.func.attr, node.func.value)
        return helper("received", node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if not _is_read(node):
            return node
        return helper("shape", node.value) if node.attr == "shape" else helper("received", node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        if not _is_read(node):
            return node
        if isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, str):
            return helper("field", node.value, node.slice)
        if not isinstance(node.slice, ast.Slice):
            return node
        bounds = (node.slice.lower, node.slice.upper, node.slice.step)
        part = helper("slice", *[bound or ast.Constant(None) for bound in bounds])
        return helper("sliced", node.value, part)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if not isinstance(node.op, ast.Add | ast.Mult):  # the others fail on a list by themselves
            return self.generic_visit(node)
        node.left, node.right = self._wrapped(node.left), self._wrapped(node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        node.target, node.value = self.visit(node.target), self._wrapped(node.value)
        if not isinstance(node.target, ast.Name):
            return [node]
        check = ast.Expr(helper("no_array", ast.Name(node.target.id)))
        return [ast.copy_location(check, node), node]

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if isinstance(node.ops[0], ast.Is | ast.IsNot):
            return self.generic_visit(node)
        guard = "searchable" if isinstance(node.ops[0], ast.In | ast.NotIn) else "no_array"
        node.left = self._wrapped(node.left)
        node.comparators = [self._wrapped(operand, guard) for operand in node.comparators]
        return node

    def visit_If(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.test, ast.Compare):
            node.test = helper("no_array", node.test)
        return node

    visit_IfExp = visit_While = visit_If

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        node.value = self._wrapped(node.value, "printable" if node.conversion < 0 else "no_array")
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        node.values = [self._wrapped(value) for value in node.values]
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        node.operand = self._wrapped(node.operand)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        pattern, node.pattern = node.pattern, ast.MatchAs()  # a pattern cannot hold a call
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def _wrapped(self, node: ast.expr, guard: str = "no_array") -> ast.expr:
        may_be_array = not isinstance(node, _NEVER_ARRAYS)
        visited: ast.expr = self.visit(node)
        return helper(guard, visited) if may_be_array else visited


def _is_read(node: ast.Attribute | ast.Subscript) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store)
