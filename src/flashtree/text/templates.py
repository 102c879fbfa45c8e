"""`{{ expression }}` and `{{ expression:format }}` in the text of a card that has code."""

import re
from collections.abc import Mapping
from typing import NamedTuple

# The inner spaces set a placeholder apart from a cloze blank and from LaTeX's braces.
_PLACEHOLDER = re.compile(r"\{\{ (?!\s*\}\})((?:(?!\{\{ ).)+?) \}\}", re.DOTALL)
_STRING_BRACKET_OR_COLON = re.compile(r"""'(?:\\.|[^'\\])*+'?|"(?:\\.|[^"\\])*+"?|[][(){}:]""")


class Placeholder(NamedTuple):
    expression: str
    format: str = ""


def expressions_in(text: str) -> list[Placeholder]:
    """Return each placeholder once, in order of appearance."""
    return list(dict.fromkeys(_split(inside) for inside in _PLACEHOLDER.findall(text)))


def fill(text: str, values: Mapping[Placeholder, str]) -> str:
    """Replace each placeholder that has a value. A value is never searched for more of them."""
    return _PLACEHOLDER.sub(lambda match: values.get(_split(match[1]), match[0]), text)


def _split(inside: str) -> Placeholder:
    """As in an f-string, the format starts at the first colon outside brackets and strings."""
    inside = inside.replace("\n", " ").strip()
    depth = 0
    for token in _STRING_BRACKET_OR_COLON.finditer(inside):
        if token[0] == ":" and depth == 0:
            return Placeholder(inside[: token.start()].rstrip(), inside[token.end() :])
        depth += (token[0] in "([{") - (token[0] in ")]}")
    return Placeholder(inside)
