"""The engine as the sandbox sees it. Only plain data and the engine's own public objects cross."""

import ast
import inspect
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
from pydantic_monty import ClassInstance, ClassType, ExternalModule

from flashtree import datasets, tree
from flashtree.snippets.sandbox.rewrite import PREFIX
from flashtree.snippets.sandbox.scripts import MARK

_SCALARS = frozenset({bool, int, float, str, type(None)})
_CLASSES = tuple(
    value
    for module in (tree, datasets)
    for name in module.__all__
    if isinstance(value := getattr(module, name), type)
)
# The sandbox hands a range or a view of a dict over as its `repr`.
_RANGE = re.compile(r"range(\(-?\d+, -?\d+(?:, -?\d+)?\))")
_DICT_VIEW = re.compile(r"dict_(?:keys|values|items)\((\[.*\])\)")


class Bridge:
    """Serves one run of one snippet."""

    def __init__(self, stand_ins: Mapping[str, Any]) -> None:
        self._stand_ins = stand_ins
        self._wrappers: dict[object, ClassInstance] = {}
        self._arrays_held: dict[int, object] = {}

    def package(self, names: Collection[str]) -> ExternalModule:
        """The package `flashtree`. Sending only the names that a snippet mentions saves time."""
        modules = {"tree": self._module(tree, names), "datasets": self._module(datasets, names)}
        return ExternalModule(modules)

    def services(self) -> dict[str, Any]:
        """What the prelude asks of the host."""
        return {PREFIX + "describe": _describe}

    def _module(self, module: Any, names: Collection[str]) -> ExternalModule:
        wanted = (name for name in module.__all__ if name in names)
        values = {name: self._stand_ins.get(name, getattr(module, name)) for name in wanted}
        return ExternalModule({name: self._exported(value) for name, value in values.items()})

    def _exported(self, value: Any) -> Any:
        if isinstance(value, type):
            return _Class(value, self)
        if callable(value):
            return lambda *args, **kwargs: self.call(value, args, kwargs)
        return self._outgoing(value)

    def call(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        result = function(*_incoming(args), **_incoming(kwargs))
        if isinstance(result, tuple | list) and np.ndarray in map(type, result):
            return MARK, "several", type(result)(map(self._marked, result))
        return self._marked(result)

    def attribute(self, value: Any) -> Any:
        """An array that an object holds is sent once, and is the same list at every later look."""
        if not isinstance(value, np.ndarray):
            return self._outgoing(value)
        content = None if id(value) in self._arrays_held else value.tolist()
        self._arrays_held[id(value)] = value
        return MARK, id(value), content

    def _marked(self, value: Any) -> Any:
        is_array = isinstance(value, np.ndarray) and value.ndim
        return (MARK, None, value.tolist()) if is_array else self._outgoing(value)

    def _outgoing(self, value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        return _mapped(self._outgoing, value, self._wrapper)

    def _wrapper(self, value: object) -> ClassInstance:
        if not isinstance(value, _CLASSES):
            raise TypeError(f"A {type(value).__name__} cannot enter the sandbox")
        try:
            key: object = (type(value), hash(value), value)  # equal nodes must stay equal
        except TypeError:
            key = id(value)
        if key not in self._wrappers:
            self._wrappers[key] = _Instance(value, self, len(self._wrappers))
        return self._wrappers[key]


class _Class(ClassType):
    def __init__(self, value: type, bridge: Bridge) -> None:
        super().__init__(value, init=True)
        self._bridge = bridge

    def construct(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return self._bridge.call(self.value, args, kwargs)


class _Instance(ClassInstance):
    def __init__(self, value: object, bridge: Bridge, number: int) -> None:
        super().__init__(value)
        self._bridge = bridge
        self._number = number

    def is_dataclass(self) -> bool:
        return False

    def get_eager_attrs(self) -> dict[str, Any]:
        return {"engine_object": self._number}  # the sandbox's `==` compares nothing but these

    def lookup_lazy_attrs(self, name: str) -> Any:
        value = self._public(name)
        if inspect.ismethod(value):
            raise AttributeError(f"{name} is a method: call it, as {name}(...)")
        return self._bridge.attribute(value)

    def call_method(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        method = self._public(name)
        if not inspect.ismethod(method):
            raise TypeError(f"{name} is not a method: leave out the brackets")
        return self._bridge.call(method, args, kwargs)

    def _public(self, name: str) -> Any:
        if name.startswith("_"):
            raise self.attr_error(name)
        return getattr(self.value, name)


def _describe(value: object, is_array: bool) -> str:
    return str(np.array(_incoming(value)) if is_array else value)


def _incoming(value: Any) -> Any:
    if isinstance(value, str):
        if found := _RANGE.fullmatch(value):
            return list(range(*ast.literal_eval(found[1])))
        if found := _DICT_VIEW.fullmatch(value):
            return ast.literal_eval(found[1])
    return _mapped(_incoming, value, _engine_object)


def _engine_object(value: object) -> object:
    if not isinstance(value, _CLASSES):
        raise TypeError("The engine takes only numbers, text, lists, dicts and its own objects")
    return value


def _mapped(convert: Callable[[Any], Any], value: Any, otherwise: Callable[[Any], Any]) -> Any:
    """Convert the items of a container, keep a scalar, and pass anything else to `otherwise`."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, dict):
        return {convert(key): convert(item) for key, item in value.items()}
    for kind in (list, tuple, set, frozenset):
        if isinstance(value, kind):
            return kind(value if set(map(type, value)) <= {int, float} else map(convert, value))
    return otherwise(value)
