"""Anki's card templates: `{{Field}}`, `{{filter:Field}}` and `{{#Field}}...{{/Field}}`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from flashtree.exchange.anki.collection import Template
from flashtree.exchange.model import check_length

_TAG = re.compile(r"\{\{([^{}]*)\}\}")
_NEVER_SHOWN = re.compile(r"<(script|style)\b.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.I | re.S)
_LEADING_RULE = re.compile(r"\A(?:\s|<[bh]r\b[^<>]*>)+", re.I)
_BLANK = re.compile(r"(?:\s|&nbsp;|</?(?:br|div) ?/?>)*+", re.I)
_RUBY = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^\[\]]++)\]")
_RUBY_FILTERS = {"furigana": r"\1(\2)", "kana": r"\2", "kanji": r"\1"}


class Side(NamedTuple):
    """One side of a card, and the fields that its template puts to a special use."""

    html: str
    special: dict[str, str]  # by filter: "cloze", "type" or "hint"


class _Step(NamedTuple):
    text: str  # what comes before the tag
    sign: str  # "#", "^", "/", or "" to fill in a field
    field: str
    filters: tuple[str, ...]


def front_of(template: Template, values: Mapping[str, str]) -> Side:
    return _render(_steps(template.front), values, is_front=True)


def back_of(template: Template, values: Mapping[str, str]) -> Side:
    """The back, less the front where it merely repeats it: a question stays on screen."""
    return _render(_back_steps(template), values, is_front=False)


@lru_cache(maxsize=256)
def _back_steps(template: Template) -> list[_Step]:
    repeated = re.sub(r"\{\{type:[^{}]*\}\}", "", template.front).strip()
    back = template.back.replace("{{FrontSide}}", "").strip().removeprefix(repeated)
    return _steps(_LEADING_RULE.sub("", back))


@lru_cache(maxsize=256)
def _steps(template: str) -> list[_Step]:
    *pieces, end = _TAG.split(_NEVER_SHOWN.sub("", template))
    steps = []
    for text, tag in zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True):
        sign = tag[0] if tag.startswith(("#", "^", "/")) else ""
        *filters, field = (part.strip() for part in tag.removeprefix(sign).split(":"))
        steps.append(_Step(text, sign, field, tuple(filters)))
    return [*steps, _Step(end, "", "", ())] if end else steps


def _render(steps: list[_Step], values: Mapping[str, str], is_front: bool) -> Side:
    match steps:
        case [("", "", field, ())]:  # most sides are one field
            return Side(values.get(field, ""), {})
    parts: list[str] = []
    special: dict[str, str] = {}
    length = skipping = 0  # how many sections deep we are in one that does not show
    for text, sign, field, filters in steps:
        value = values.get(field, "")
        length += len(text) + len(value)
        check_length(length)
        if skipping:
            skipping += {"#": 1, "^": 1, "/": -1}.get(sign, 0)
            continue
        parts.append(text)
        if not sign:
            parts.append(_filtered(value, filters, special, is_front) if filters else value)
        elif sign != "/":
            skipping = int(bool(_BLANK.fullmatch(value)) == (sign == "#"))
    return Side("".join(parts), special)


def _filtered(value: str, filters: tuple[str, ...], special: dict[str, str], is_front: bool) -> str:
    for name in reversed(filters):
        if name in _RUBY_FILTERS:
            value = _RUBY.sub(_RUBY_FILTERS[name], value.replace("&nbsp;", " "))
        elif name == "text":
            value = re.sub(r"<[^<>]*>", "", value)
    if any(name.startswith("tts") for name in filters):
        return ""
    if "type" in filters:
        special["type"] = value
        return ""
    if "hint" in filters and is_front:
        special["hint"] = f"{special.get('hint', '')}<div>{value}</div>"
        return ""
    if "cloze" in filters:
        special["cloze"] = value
        return value if is_front else ""
    return value
