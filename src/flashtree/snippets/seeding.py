"""Makes a snippet's random numbers follow from the seed."""

import ast
import pickle
import random
from collections.abc import Callable
from typing import TypeVar

from flashtree.snippets.protocol import Program
from flashtree.snippets.syntax import last_name

Tree = TypeVar("Tree", bound=ast.AST)
RANDOM_BITS = "_ft_getrandbits"  # the name under which a snippet finds `random.getrandbits`


def with_seeded_generators(tree: Tree) -> Tree:
    """Make `Random()` and `default_rng()` start from the global generator, and not the system."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=function, args=[], keywords=[]):
                if last_name(function) in ("Random", "RandomState", "default_rng"):
                    bits = ast.Call(ast.Name(RANDOM_BITS, ast.Load()), [ast.Constant(32)], [])
                    node.args.append(bits)
    return ast.fix_missing_locations(tree)


def seed_python(seed: int) -> Callable[[], bool]:
    """Seed `random`, and return a function that says whether it has been used since."""
    random.seed(seed)
    before = random.getstate()
    return lambda: random.getstate() != before


def seed_numpy(seed: int, program: Program) -> Callable[[], bool]:
    """The same for numpy's global generator."""
    if not any(map(program.mentions, ("numpy", "sklearn", "scipy", "pandas"))):
        return lambda: False
    try:
        import numpy.random
    except ImportError:  # the snippet's own import will report it, with a line
        return lambda: False
    # scikit-learn draws from it just to break ties, which does not make a card a random one.
    asked_for = program.mentions("random")
    numpy.random.seed(seed % 2**32 if asked_for else 0)
    before = pickle.dumps(numpy.random.get_state())
    return lambda: asked_for and pickle.dumps(numpy.random.get_state()) != before
