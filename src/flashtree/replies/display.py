"""Values, and the replies that they call for, as text."""

from collections.abc import Iterable

from flashtree.decks.model import Precision
from flashtree.replies.choices import find_choice, reply_for
from flashtree.replies.expected import SIGNIFICANT_DIGITS, Expected, Value
from flashtree.replies.precision import compare_numbers, default_decimals, denoised, is_finite
from flashtree.replies.text import on_one_line
from flashtree.replies.verdict import Outcome
from flashtree.wording import counted

_DEFAULT = Precision()
_MAX_PRINTABLE_BITS = 14_000  # Python refuses to print a whole number of over 4,300 digits


def format_value(value: Value, precision: Precision = _DEFAULT) -> str:
    """A value much as Python prints it, without floating-point noise."""

    def nested(item: Value) -> str:
        return repr(item) if isinstance(item, str) else format_value(item, precision)

    if isinstance(value, float):
        if precision.decimals is None or not is_finite(value):
            return repr(denoised(value))
        return f"{round(value, precision.decimals):z.{max(precision.decimals, 0)}f}"
    if isinstance(value, int) and value.bit_length() > _MAX_PRINTABLE_BITS:
        return f"a whole number of {value.bit_length()} bits"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{nested(k)}: {nested(v)}" for k, v in value.items()) + "}"
    if isinstance(value, frozenset):
        return "{" + ", ".join(map(nested, in_order(value))) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(nested, value)) + "]"
    return str(value)


def in_order(members: Iterable[Value]) -> list[Value]:
    """A set's members in a steady order: numbers by size, then the rest by their text."""
    return sorted(
        members, key=lambda m: (0, m, "") if isinstance(m, int | float) else (1, 0, str(m))
    )


def right_reply(expected: Expected) -> str:
    """A reply that is judged right, at the precision that the prompt states."""
    if expected.choices:
        return reply_for(sorted(choices_meant(expected.value, expected)), expected.choices)
    return typed_form(expected.value, expected.precision)


def choices_meant(value: Value, expected: Expected) -> frozenset[int]:
    """The choices that a value names, or none at all if any part of it is not a choice."""
    members = value if isinstance(value, frozenset | list) else [value]
    found = [find_choice(format_value(member), expected.choices) for member in members]
    return frozenset() if None in found else frozenset(i for i in found if i is not None)


def typed_form(value: Value, precision: Precision) -> str:
    """A value as a learner would type it."""

    def nested(item: Value) -> str:
        text = typed_form(item, precision)
        return f"[{text}]" if item and isinstance(item, list | tuple | frozenset | dict) else text

    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and precision.decimals is None and is_finite(value):
        return _shortest_right(value, precision)
    if isinstance(value, str):
        return on_one_line(value)
    if isinstance(value, dict):
        return ", ".join(f"{nested(k)}: {nested(v)}" for k, v in value.items()) or "none"
    if isinstance(value, list | tuple | frozenset):
        items = in_order(value) if isinstance(value, frozenset) else value
        return ("; " if _has_commas(value) else ", ").join(map(nested, items)) or "none"
    return format_value(value, precision)


def _shortest_right(value: float, precision: Precision) -> str:
    """The default significant digits, or more where whole digits or a tolerance need them."""
    shown = value if precision.relative else denoised(value)
    whole_digits = SIGNIFICANT_DIGITS - default_decimals(shown)
    fewest = whole_digits if SIGNIFICANT_DIGITS < whole_digits < 10 else SIGNIFICANT_DIGITS
    for digits in range(fewest, 17):
        text = f"{shown:z.{digits}g}"
        number = float(text)
        if is_finite(number) and compare_numbers(number, value, precision) is Outcome.RIGHT:
            return text
    return repr(value)


def reply_format(expected: Expected) -> str:
    """What to type, for the prompt. It gives away nothing of the answer but its kind."""
    value = expected.value
    if expected.choices:
        several = isinstance(value, frozenset | list)
        return "the letters of all that apply" if several else "a letter"
    if isinstance(value, bool):
        return "yes or no"
    if isinstance(value, int | float):
        digits = _precision_phrase(value, expected.precision)
        return f"a number, {digits}" if digits else "a whole number"
    if value is None or isinstance(value, str):
        kind = "the exact text" if expected.exact else "text"
        return f"{kind}, on one line" if "\n" in str(value).strip() else kind
    kind = "key: value pairs" if isinstance(value, dict) else "items"
    order = "in order" if isinstance(value, list | tuple) else "in any order"
    separator = "semicolons" if _has_commas(value) else "commas"
    phrases = (f"{kind} {order}", f"with {separator}", _precision_phrase(value, expected.precision))
    return ", ".join(filter(None, phrases))


def _precision_phrase(value: Value, precision: Precision) -> str:
    decimals, tolerance, relative = precision
    if decimals is not None:
        return f"to {counted(decimals, 'decimal')}"
    if tolerance is not None:
        return f"within {tolerance * 100:g}%" if relative else f"within {tolerance:g}"
    has_floats = any(isinstance(leaf, float) for leaf in leaves(value))
    return f"to {SIGNIFICANT_DIGITS} significant digits" if has_floats else ""


def leaves(value: Value) -> list[Value]:
    """The single values inside a value, however it is nested."""
    if isinstance(value, dict):
        return leaves([*value, *value.values()])
    if isinstance(value, list | tuple | frozenset):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def _has_commas(items: Iterable[Value]) -> bool:
    return any(isinstance(item, str) and "," in item for item in items)
