"""Helpers that run *inside* the sandbox, before a snippet. `rewrite` inserts the calls to them.

This file is never imported: it is read as text, and may use only what the sandbox has.
"""

from itertools import chain, count
from random import getrandbits, getstate  # noqa: F401 (see `seeding`)
from typing import Any

MARK = "\0flashtree"  # as in `scripts`
LISTLIKE = ("list", "range", "deque", "map", "filter", "dict_keys", "dict_values", "dict_items")
arrays: dict[int, Any] = {}  # by id: the lists that would be numpy arrays in CPython
attributes: dict[int, Any] = {}  # by the host's token: the arrays that an object holds
views: list[Any] = []
integer_arrays: list[Any] = []
tables: list[Any] = []
results: list[Any] = []
describe: Any  # from `Bridge.services`
first_random_state = getstate()


# The sandbox makes lists where CPython makes lazy iterators. Its `map` is lazy, though.


def lazy_zip(*iterables: Any, strict: bool = False) -> Any:
    if not iterables:
        return []
    return map(lambda *items: items, *iterables, strict=strict)  # type: ignore[call-overload]


def lazy_enumerate(iterable: Any, start: int = 0) -> Any:
    return lazy_zip(count(start), iterable)


def lazy_reversed(items: Any) -> Any:
    if type(items) is not list:
        return iter(reversed(items))
    return map(lambda index: items[index], range(len(items) - 1, -1, -1))  # noqa: C417


def lazily(results_for: Any, items: Any) -> Any:
    """One `for` of a generator. `results_for` gives [results], or [] if the item is skipped."""
    return chain.from_iterable(chain.from_iterable(map(results_for, items)))


def first(results_for: Any, items: Any) -> Any:
    """Like `lazily`, but it stops at the first results, and they may come from the engine."""
    for item in items:
        for results in results_for(item):
            if results:
                return results
    return []


def running_sum(items: Any, start: Any = 0) -> Any:
    """The `sum` of Python 3.11, which does not compensate for rounding as later ones do."""
    for item in items:
        start = start + item
    return start


# A function that the sandbox's built-ins call back cannot reach the engine. From here it can.


def by_key(builtin: Any, *arguments: Any, key: Any, **options: Any) -> Any:
    items = list(arguments[0] if len(arguments) == 1 else arguments)
    if key is None or not items:
        return builtin(items, **options)
    keys = [received(key(item)) for item in items]
    chosen = builtin(range(len(items)), key=lambda index: keys[index], **options)
    return items[chosen] if type(chosen) is int else [items[index] for index in chosen]


def sort_by_key(items: Any, **options: Any) -> None:
    unsorted, items[:] = list(items), []  # as in CPython, the key function sees an empty list
    items[:] = by_key(sorted, unsorted, **options)


def eager_map(function: Any, *iterables: Any) -> Any:
    return [received(function(*items)) for items in lazy_zip(*iterables)]


def eager_filter(test: Any, items: Any) -> Any:
    return [item for item in items if (item if test is None else test(item))]


# The engine's arrays arrive as lists. Remembering which they are lets us refuse what would differ.


def received(value: Any) -> Any:
    if type(value) is not tuple or len(value) != 3 or value[0] != MARK:
        return value
    _, token, content = value
    if token == "several":
        return type(content)([received(item) for item in content])
    if token is None:
        return remembered(content)
    if token not in attributes:
        attributes[token] = remembered(content)
    return attributes[token]


def remembered(array: Any) -> Any:
    arrays[id(array)] = array
    if array and type(array[0]) is list:
        tables.append((array, list(array)))
        for row in array:
            arrays[id(row)] = row
    elif array and type(array[0]) is int:
        integer_arrays.append(array)
    return array


def is_array(value: Any) -> bool:
    return type(value) is list and id(value) in arrays


def is_from_engine(value: Any) -> bool:
    return hasattr(value, "engine_object")


def no_array(value: Any) -> Any:
    if type(value) is list and id(value) in arrays:
        raise NotImplementedError(
            "An array is a list in the sandbox, and a list would give another result here. "
            "Go item by item, or say list(...) if a list is what you mean"
        )
    return value


def searchable(items: Any) -> Any:
    """`in` looks at every number of an array, but only at the rows of a list."""
    if is_array(items) and items:
        no_array(items[0])
    return items


def printable(value: Any) -> Any:
    """Have the host put arrays and the engine's objects into words, as CPython would."""
    sample = value[0] if type(value) is list and value else value
    if is_array(value) or is_from_engine(sample):
        return describe(value, is_array(value))  # noqa: F821
    return value


def sliced(items: Any, part: Any) -> Any:
    piece = items[part]
    if is_array(items):
        arrays[id(piece)] = piece
        views.append((items, part, piece))
    return piece


def field(holder: Any, name: str) -> Any:
    """`iris["data"]`: the sandbox cannot subscript an object of the engine."""
    return received(getattr(holder, name)) if is_from_engine(holder) else holder[name]


def split(train_test_split: Any, *given: Any, **options: Any) -> Any:
    """The engine saw only lists, but the parts of an array are arrays."""
    parts = train_test_split(*given, **options)
    for index, part in enumerate(parts):
        if is_array(given[index // 2]):
            remembered(part)
    return parts


def tolist(items: Any) -> Any:
    if not is_array(items):
        return items.tolist()
    return [list(item) if type(item) is list else item for item in items]


def shape(items: Any) -> Any:
    if not is_array(items):
        return received(items.shape)
    return (len(items), len(items[0])) if items and type(items[0]) is list else (len(items),)


def copy(items: Any) -> Any:
    return remembered(tolist(items)) if is_array(items) else items.copy()


def check_arrays() -> None:
    for table, rows in tables:
        if any([now is not row and is_array(now) for now, row in zip(table, rows)]):  # noqa: B905, C419
            raise NotImplementedError(
                "Moving the rows of an array overwrites them, but in the sandbox it is a list. "
                "Change a list(...) of the array"
            )
    for items, part, piece in views:
        if items[part] != piece:
            raise NotImplementedError(
                "An array shares changes with its slices, but in the sandbox both are lists. "
                "Change a list(...) of the array"
            )
    for array in integer_arrays:
        if float in [type(item) for item in array]:
            raise NotImplementedError(
                "An array of integers cuts off a fraction, but in the sandbox it is a list. "
                "Change a list(...) of the array"
            )


def report(value: Any) -> None:
    results.append(sent(value))


def finish() -> Any:
    return results, getstate() != first_random_state


def sent(value: Any) -> Any:
    """Ready a result to leave the sandbox, which would send some kinds as their `repr`."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, dict):
        return {key: sent(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple([sent(item) for item in value])
    if isinstance(value, (set, frozenset)):
        return value
    if type(value).__name__ in LISTLIKE:
        return [sent(item) for item in value]
    return (MARK, value, str(value))
