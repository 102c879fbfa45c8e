"""The notes that `export` writes, and reading them back.

Markdown does not survive a trip through HTML to the letter. So a field that no template shows
holds the card as it was, with a digest of each other field to tell whether it was edited in Anki.
"""

import json
import re
import unicodedata
from base64 import b64decode, b64encode
from collections.abc import Mapping

from flashtree.exchange.html.from_html import markdown_of
from flashtree.exchange.model import Fields, short_hash
from flashtree.exchange.records import fields_from

ORIGINAL = "Flashtree"
_KEYS = {"Front": "question", "Text": "cloze", "Back": "answer", "Hint": "hint", "Notes": "notes"}


def with_original(values: dict[str, str], fields: Fields) -> dict[str, str]:
    digests = {name: _digest(html) for name, html in values.items()}
    packed = json.dumps({"card": fields, "digests": digests}).encode()
    # Base64, since Anki looks for blanks, sounds and formulas in every field.
    return {**values, ORIGINAL: b64encode(packed).decode()}


def original_card(values: Mapping[str, str]) -> Fields | None:
    """The card that a note was exported from, with the edits made in Anki since."""
    if ORIGINAL not in values:
        return None
    try:
        packed = json.loads(b64decode(values[ORIGINAL]))
        fields, digests = fields_from(dict(packed["card"])), dict(packed["digests"])
    except (ValueError, TypeError, LookupError, RecursionError):
        return None  # a note added in Anki, which is read through its templates like any other
    for name, key in _KEYS.items():
        if name in values and _digest(values[name]) != digests.get(name):
            fields[key] = markdown_of(values[name])
            if key in ("question", "answer"):  # the choices were part of that text
                fields.pop("choices", None)
            if "key_points" in fields and name == field_for_points(fields):
                fields[key], fields["key_points"] = _split_off_points(str(fields[key]))
    if "Reverse" in values:
        fields["reverse"] = bool(values["Reverse"].strip())
    return fields


def field_for_points(fields: Fields) -> str:
    """The field that ends with the key points. A reversed card asks `Back`, so not that one."""
    return "Notes" if fields.get("reverse") else "Back"


def _split_off_points(markdown: str) -> tuple[str, list[str]]:
    """The text before the list that ends it, and that list's items."""
    blocks = re.split(r"\n+(?=\S)", markdown.strip())  # an item's further lines are indented
    points: list[str] = []
    end = len(markdown)
    while blocks and blocks[-1].startswith("- "):
        item = blocks.pop()
        points.append(item[2:].replace("\n  ", "\n"))
        end = markdown.rindex(item, 0, end)
    return markdown[:end].rstrip(), points[::-1]


def anki_tags(fields: Fields) -> list[str]:
    """Anki parts tags at spaces."""
    tags = fields.get("tags")
    return ["_".join(tag.split()) for tag in tags] if isinstance(tags, list) else []


def tags_of(tags_in_anki: str, fields: Fields) -> list[str]:
    """A note's tags, in their first order and spelling if it is one of ours."""
    tags, ours = tags_in_anki.split(), fields.get("tags")
    if not isinstance(ours, list):
        return tags
    left = {tag.casefold(): tag for tag in tags}
    spelled = zip(ours, anki_tags(fields), strict=True)
    return [tag for tag, there in spelled if left.pop(there.casefold(), None)] + [*left.values()]


def _digest(html: str) -> str:
    return short_hash(unicodedata.normalize("NFC", html), size=4)
