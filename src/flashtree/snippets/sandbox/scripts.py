"""Turns a program into the scripts that are fed to the sandbox."""

import ast
import builtins
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from flashtree.snippets.protocol import Program
from flashtree.snippets.sandbox.arrays import ArrayGuard
from flashtree.snippets.sandbox.rewrite import PREFIX, Rewriter, helper
from flashtree.snippets.seeding import with_seeded_generators
from flashtree.snippets.syntax import Syntax

HOST = PREFIX + "host"
MARK = "\0flashtree"  # starts a tuple that is a message between the prelude and the worker


class Script(NamedTuple):
    text: str
    deck_lines: dict[int, int]  # by line of `text`, for each line that starts a statement


class Scripts(NamedTuple):
    setup: Script
    code: Script
    expect: Script
    expressions: Script  # gives all results, and whether `random` was used
    uses_engine: bool


@lru_cache(maxsize=8)
def scripts_for(program: Program) -> Scripts:
    syntax = Syntax(program)
    rewriters = [Rewriter(syntax), *([ArrayGuard(syntax)] if syntax.uses_engine else [])]
    for tree in (syntax.setup, syntax.code, *syntax.expressions):
        with_seeded_generators(tree)
        for rewriter in rewriters:
            rewriter.visit(tree)
    results = [
        _statement(helper("report", tree.body), source.line)
        for tree, source in zip(syntax.expressions, program.evaluated, strict=True)
    ]
    expected = 1 if program.expect else 0
    line = program.code.line
    all_results = _statement(helper("finish"), line)
    return Scripts(
        _script([*syntax.setup.body, ast.Pass(lineno=line)]),
        _script([*syntax.code.body, _statement(helper("check_arrays"), line)]),
        _script(results[:expected]),
        _script([*results[expected:], all_results]),
        syntax.uses_engine,
    )


def _statement(value: ast.expr, line: int) -> ast.stmt:
    return ast.Expr(value, lineno=line)


def _script(statements: list[ast.stmt]) -> Script:
    module = ast.Module(statements, [])
    text = ast.unparse(module)
    pairs = zip(_statements_in(ast.parse(text)), _statements_in(module), strict=True)
    return Script(text, {written.lineno: original.lineno for written, original in pairs})


def _statements_in(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


@cache
def prelude() -> Script:
    """The prelude, with its own names and the built-ins that it needs put behind the prefix."""
    tree = ast.parse(Path(__file__).with_name("prelude.py").read_text(encoding="utf-8"))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    borrowed = {node.id for node in names if hasattr(builtins, node.id)} | {"iter", "slice"}
    renamed = set(borrowed)
    for statement in tree.body:
        match statement:
            case ast.FunctionDef():
                renamed.add(statement.name)
                statement.name = PREFIX + statement.name
            case ast.ImportFrom(names=aliases):
                for alias in aliases:
                    renamed.add(alias.name)
                    alias.asname = PREFIX + alias.name
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                renamed.add(name)
    for node in names:
        node.id = PREFIX + node.id if node.id in renamed else node.id
    aliases_text = "".join(f"{PREFIX}{name} = {name}\n" for name in borrowed)
    return Script(aliases_text + ast.unparse(tree), {})
