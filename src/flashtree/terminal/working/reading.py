"""Checking steps against their types. They come from a card's code, which may send anything."""

import math
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, is_typeddict

from flashtree.steps import Step
from flashtree.terminal.working.parts import label

# Well above anything that the engine writes.
MOST_ITEMS = 64
LONGEST_TEXT = 400
LARGEST_COUNT = 10**15


def read_step(data: object) -> Step:
    """The step, with text that is safe to print. Raises ValueError if it is not one."""
    kind = data.get("kind") if isinstance(data, dict) else None
    for shape in get_args(Step):
        if kind in get_args(shape.__annotations__["kind"]):
            step: Step = _read(data, shape)
            return step
    raise ValueError("not a step")


def _read(data: Any, shape: Any) -> Any:
    origin, inner = _parts(shape)
    if origin in (Union, UnionType):  # Only ever `X | None`.
        return None if data is None else _read(data, inner[0])
    if origin is Literal and data in inner:
        return data
    if is_typeddict(shape) and isinstance(data, dict):
        return {key: _read(data.get(key), own) for key, own in shape.__annotations__.items()}
    if origin is list and isinstance(data, list) and len(data) <= MOST_ITEMS:
        return [_read(item, inner[0]) for item in data]
    if origin is dict and isinstance(data, dict) and len(data) <= MOST_ITEMS:
        return {_read(key, str): _read(item, inner[1]) for key, item in data.items()}
    if shape is str and isinstance(data, str):
        return label(data[:LONGEST_TEXT]).plain
    if shape is bool and isinstance(data, bool):
        return data
    if shape is int and isinstance(data, int) and 0 <= data <= LARGEST_COUNT:
        return data
    if shape is float and isinstance(data, int | float) and math.isfinite(data):
        return data
    raise ValueError(f"expected {shape}")


@cache
def _parts(shape: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(shape), get_args(shape)
