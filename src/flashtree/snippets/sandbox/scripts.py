"""Turns a program into the scripts that are fed to the sandbox."""

import ast
import builtins
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from flashtree.snippets.analysis.syntax import Syntax
from flashtree.snippets.process.protocol import Program
from flashtree.snippets.process.seeding import with_seeded_generators
from flashtree.snippets.sandbox.arrays import ArrayGuard
from flashtree.snippets.sandbox.rewrite import PREFIX, Rewriter, helper

MARK = "\0flashtree"  # starts a tuple that is a message between the prelude and the worker


class Script(NamedTuple):
    text: str
    deck_lines: dict[int, int]  # by line of `text`, for each line that starts a card's statement


class Scripts(NamedTuple):
    setup: Script
    code: Script
    expect: Script
    expressions: Script  # gives all results, and whether `random` was used
    uses_engine: bool
    words: frozenset[str]  # every name that the program could ask of the engine


@lru_cache(maxsize=8)
def scripts_for(program: Program, working: bool) -> Scripts:
    syntax = Syntax(program)
    _rewrite(syntax)
    line = program.code.line
    reports = [
        ast.Expr(helper("report", tree.body), lineno=source.line)
        for tree, source in zip(syntax.expressions, program.evaluated, strict=True)
    ]
    expected = 1 if program.expect else 0
    stages: list[list[ast.stmt]] = [
        [*syntax.setup.body, ast.Pass(lineno=line)],
        [*syntax.code.body, ast.Expr(helper("check_arrays"), lineno=line)],
        [*reports[:expected]],
        [*reports[expected:], ast.Expr(helper("finish"), lineno=line)],
    ]
    everything = [statement for stage in stages for statement in stage]
    if not (working or program.mentions("output")):  # the host has nothing to do between stages
        stages = [[], [], [], everything]
    first = next(filter(None, stages))
    first[:0] = _prelude_for(everything)
    setup, code, expect, expressions = map(_script, stages)
    words = frozenset(re.findall(r"\w+", " ".join(source.text for source in program.sources)))
    return Scripts(setup, code, expect, expressions, syntax.uses_engine, words)


def _rewrite(syntax: Syntax) -> None:
    for tree in (syntax.setup, syntax.code, *syntax.expressions):
        Rewriter(syntax).visit(with_seeded_generators(tree))
        if syntax.uses_engine:
            ArrayGuard(syntax).visit(tree)


def _script(statements: list[ast.stmt]) -> Script:
    module = ast.Module(statements, [])
    text = ast.unparse(module)
    pairs = zip(_statements_in(ast.parse(text)), _statements_in(module), strict=True)
    return Script(text, {new.lineno: old.lineno for new, old in pairs if old.lineno})


def _statements_in(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _prelude_for(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Only the definitions that are needed: reading them all would take longer than the snippet."""
    definitions, waiting = _prelude(), list(statements)
    needed: set[str] = set()
    while waiting:
        names = {node.id for node in ast.walk(waiting.pop()) if isinstance(node, ast.Name)}
        waiting += [definitions[name] for name in (names & definitions.keys()) - needed]
        needed |= names
    return [statement for name, statement in definitions.items() if name in needed]


@cache
def _prelude() -> dict[str, ast.stmt]:
    """The prelude's definitions and the built-ins that it borrows, all renamed with the prefix."""
    tree = ast.parse(Path(__file__).with_name("prelude.py").read_text(encoding="utf-8"))
    definitions = {
        PREFIX + name: ast.parse(f"{PREFIX}{name} = {name}").body[0] for name in vars(builtins)
    }
    for statement in tree.body:
        match statement:
            case ast.FunctionDef():
                statement.name = PREFIX + statement.name
                definitions[statement.name] = statement
            case ast.ImportFrom(module=module, names=aliases):
                for name in (alias.name for alias in aliases):
                    text = f"from {module} import {name} as {PREFIX}{name}"
                    definitions[PREFIX + name] = ast.parse(text).body[0]
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                definitions[PREFIX + name] = statement
    for node in (node for statement in definitions.values() for node in ast.walk(statement)):
        if isinstance(node, ast.stmt):
            node.lineno = 0  # no line of the deck
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and PREFIX + node.id in definitions:
            node.id = PREFIX + node.id
    return definitions
