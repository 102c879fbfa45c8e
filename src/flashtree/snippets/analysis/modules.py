"""The modules that a sandboxed snippet may import, and the names that they lack there."""

import ast
import typing
from collections.abc import Iterator

from flashtree.snippets.analysis.syntax import Syntax, modules_imported, words

_IN_TYPING = words(
    "Annotated Any Callable ClassVar Dict Final ForwardRef FrozenSet Generator Generic Iterable "
    "Iterator List Literal Mapping Never NoReturn Optional Protocol Self Sequence Set Tuple Type "
    "TypeVar TYPE_CHECKING Union assert_never assert_type cast get_type_hints"
)
_WHOLE = "flashtree flashtree.tree flashtree.datasets __future__ bisect decimal itertools math"
LACKS = dict.fromkeys(words(_WHOLE), words("")) | {
    "collections": words("ChainMap OrderedDict UserDict UserList UserString"),
    "copy": words("Error"),
    "dataclasses": words("Field InitVar KW_ONLY asdict astuple fields make_dataclass replace"),
    "functools": words(
        "cached_property cmp_to_key partialmethod singledispatch singledispatchmethod "
        "total_ordering update_wrapper wraps"
    ),
    "json": words("JSONDecoder JSONEncoder"),
    "random": words("SystemRandom"),
    "statistics": words(
        "NormalDist correlation covariance geometric_mean harmonic_mean linear_regression "
        "median_grouped"
    ),
    "string": words("Formatter Template capwords"),
    "typing": frozenset(typing.__all__) - _IN_TYPING,
}


def missing_modules(syntax: Syntax) -> Iterator[tuple[int, str]]:
    """The line and the reason, for each import that the sandbox cannot serve."""
    for node in syntax.nodes:
        if isinstance(node, ast.stmt):
            for module in modules_imported(node):
                if module not in LACKS:
                    yield node.lineno, f"it imports {module}"


def missing_names(syntax: Syntax) -> Iterator[tuple[int, str]]:
    """The same for `from statistics import NormalDist`, or `st.NormalDist`."""
    imports = (node for node in syntax.nodes if isinstance(node, ast.Import))
    modules = {alias.asname or alias.name: alias.name for node in imports for alias in node.names}
    for node in syntax.nodes:
        match node:
            case ast.ImportFrom(module=str(module), names=aliases):
                names = {alias.name for alias in aliases}
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner in modules:
                module, names = modules[owner], {name}
            case _:
                continue
        for name in names.intersection(LACKS.get(module, ())):
            yield node.lineno, f"it uses {module}.{name}"
