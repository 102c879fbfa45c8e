"""The deck format as a JSON Schema, for editors."""

import json
from collections.abc import Iterable
from typing import Any

from flashtree.decks.yaml.key_table import CARD_LIST, CARD_TABLE, DECK_TABLE, Key


def schema_json() -> str:
    part_keys = (key for key in CARD_TABLE.values() if key.in_parts)
    closed = {"additionalProperties": False}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "flashtree deck",
        "anyOf": [{"$ref": "#/definitions/deck"}, CARD_LIST],
        "definitions": {
            "deck": _object("object", DECK_TABLE.values()),
            "card": _object(["object", "null"], CARD_TABLE.values()) | closed,
            "part": _object("object", part_keys) | closed,
        },
    }
    return json.dumps(schema, indent=2) + "\n"


def _object(kind: str | list[str], keys: Iterable[Key]) -> dict[str, Any]:
    properties = {
        spelling: {"description": key.help, **key.kind.schema}
        for key in keys
        for spelling in key.spellings
    }
    return {"type": kind, "properties": properties}
