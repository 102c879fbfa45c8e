"""How a program reads its iterators. CPython's are lazy and read once; the sandbox makes lists."""

import ast
import itertools

from flashtree.snippets.analysis.syntax import (
    Syntax,
    has_effects,
    has_key,
    last_name,
    name_called,
    words,
)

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


def would_differ(node: ast.AST, syntax: Syntax) -> bool:
    """Whether `node` makes an iterator that is used in a way that no rewrite makes exact."""
    if isinstance(node, ast.GeneratorExp):
        if syntax.builtin_called(syntax.parent[node]) in SHORT_CIRCUIT:
            return ast.NamedExpr in map(type, ast.walk(node))
        return not (may_be_eager(node, syntax) or can_be_lazy(node, syntax))
    if syntax.builtin_called(node) in LAZY:
        return not (_reader_of(node, syntax) or can_be_lazy(node, syntax))
    if name_called(node) == "elements":  # a Counter's
        return not (_reader_of(node, syntax) or _is_looped_over(node, syntax))
    if not _calls_lazy_function(node, syntax) or can_be_lazy(node, syntax):
        return False
    # These are lazy, but once one is kept, a generator that runs ahead could drain it.
    is_kept = isinstance(syntax.parent[node], ast.Assign | ast.Return)
    return _feeds_itself(node, syntax) or (is_kept and not _reader_of(node, syntax))


def may_be_eager(node: ast.AST, syntax: Syntax) -> bool:
    """Whether making all the items of `node` before any is used could not show."""
    reader = _reader_of(node, syntax)
    if not reader or _feeds_itself(node, syntax):
        return False
    runs_no_code = not (
        isinstance(reader, ast.comprehension) or has_key(reader) or name_called(reader) == "reduce"
    )
    if reader is syntax.parent[node] and runs_no_code:
        return True
    whole = syntax.parent[reader] if isinstance(reader, ast.comprehension) else reader
    return not has_effects(whole)


def can_be_lazy(node: ast.AST, syntax: Syntax) -> bool:
    """Whether the sandbox's lazy `map` can stand in for `node`, which one reader then drains."""
    calls_back = isinstance(node, ast.GeneratorExp) or name_called(node) in ("map", "filter")
    if calls_back and syntax.uses_engine:  # a callback cannot reach the engine
        return False
    # Rewritten, a generator has a new scope for each item, which `:=` or a closure would notice.
    scoped = {ast.NamedExpr, ast.Lambda} & set(map(type, ast.walk(node)))
    if scoped and isinstance(node, ast.GeneratorExp):
        return False
    if _is_looped_over(node, syntax):
        return True
    match syntax.parent[node]:
        case ast.Assign(targets=[ast.Name(id=name)]):
            uses = syntax.uses_of(name)
            return len(uses) == 1 and _is_drained(uses[0], syntax)
    return False


def _is_drained(use: ast.Name, syntax: Syntax) -> bool:
    reader = _reader_of(use, syntax)
    if reader and name_called(reader) not in ("extend", "update"):  # these would run ahead
        return True
    return _is_looped_over(use, syntax)


def _reader_of(node: ast.AST, syntax: Syntax) -> ast.AST | None:
    """What reads the iterable `node` at once and to its end, if anything does."""
    parent = syntax.parent[node]
    match parent:
        case ast.Starred() | ast.Assign(targets=[ast.Tuple() | ast.List()]):
            return parent
        case ast.comprehension(iter=iterable) if iterable is node:
            return parent
        case ast.Call() if syntax.receiver(node) in _PASSING_ON:
            return _reader_of(parent, syntax)
    return parent if syntax.receiver(node) in _EXHAUSTIVE else None


def _is_looped_over(node: ast.AST, syntax: Syntax) -> bool:
    """Whether a `for` reads `node`, directly or through zip and the like."""
    match syntax.parent[node]:
        case ast.For(iter=iterable) | ast.comprehension(iter=iterable):
            return iterable is node
        case ast.Call() as call if syntax.builtin_called(call) in LAZY:
            return _is_looped_over(call, syntax)
    return False


def _feeds_itself(node: ast.AST, syntax: Syntax) -> bool:
    """As in `seen.extend(x for x in xs if x not in seen)`."""
    match _reader_of(node, syntax):
        case ast.Call(func=ast.Attribute(value=growing, attr="extend" | "update")):
            return last_name(growing) in set(map(last_name, ast.walk(node))) - {""}
    return False


def _calls_lazy_function(node: ast.AST, syntax: Syntax) -> bool:
    """Whether `node` calls `iter`, `map`, `filter` or a function of itertools."""
    if syntax.builtin_called(node) in ("iter", "map", "filter"):
        return True
    match node:
        case ast.Call(func=ast.Name(id=name)):
            return "itertools" in syntax.modules and name in vars(itertools)
        case ast.Call(func=ast.Attribute(value=owner)):
            return last_name(owner) in ("itertools", "chain")
    return False
