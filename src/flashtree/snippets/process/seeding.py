"""Makes a snippet's random numbers follow from the seed."""

import ast
import pickle
import random
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar

from flashtree.snippets.process.protocol import Program

Tree = TypeVar("Tree", bound=ast.AST)
RANDOM_BITS = "_ft_getrandbits"  # the name under which a snippet finds `random.getrandbits`
_GENERATORS = ("Random", "RandomState", "default_rng")


def with_seeded_generators(tree: Tree, text: str) -> Tree:
    """Make `Random()` and `default_rng()` start from the global generator, and not the system."""
    if not any(name in text for name in _GENERATORS):
        return tree
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [] | [ast.Constant(None)], []):
                if name in _GENERATORS:
                    bits = ast.Call(ast.Name(RANDOM_BITS, ast.Load()), [ast.Constant(32)], [])
                    node.args = [bits]
    return ast.fix_missing_locations(tree)


class Generators:
    """The global generators of this process, freshly seeded: `random`'s, and perhaps numpy's."""

    def __init__(self, seed: int) -> None:
        random.seed(seed)
        self._seed = seed
        self._watched: list[tuple[Callable[[], Any], Callable[[Any], None]]] = []
        self._first_states: list[bytes] = []
        self._watch(random.getstate, random.setstate)

    def seed_numpy(self, program: Program) -> None:
        if not program.may_use_numpy:
            return
        try:
            import numpy.random
        except ImportError:  # the snippet's own import will report it, with a line
            return
        # scikit-learn draws from it just to break ties, which does not make a card a random one.
        asked_for = program.mentions("random")
        numpy.random.seed(self._seed % 2**32 if asked_for else 0)
        if asked_for:
            self._watch(numpy.random.get_state, numpy.random.set_state)

    def _watch(self, get_state: Callable[[], Any], set_state: Callable[[Any], None]) -> None:
        self._watched.append((get_state, set_state))
        self._first_states.append(pickle.dumps(get_state()))

    @property
    def were_used(self) -> bool:
        return [pickle.dumps(get_state()) for get_state, _ in self._watched] != self._first_states

    def quiet_import(self, *arguments: Any, **options: Any) -> ModuleType:
        """Some libraries draw numbers as they load, which would set a process's first run apart."""
        states = [(set_state, get_state()) for get_state, set_state in self._watched]
        try:
            return __import__(*arguments, **options)
        finally:
            for set_state, state in states:
                set_state(state)
