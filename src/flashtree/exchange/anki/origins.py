"""Which note of Anki's each imported card came from, so that an export goes back to that note.

Anki updates a note only if its GUID and its note type are the same, and the new version is later.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from flashtree.decks.writing.atomic import write_atomically
from flashtree.exchange.anki.collection import NoteType, Template


class Origin(NamedTuple):
    guid: str
    modified: int  # in seconds
    type_id: int


@dataclass
class Origins:
    notes: dict[str, tuple[str, int, int]] = field(default_factory=dict)  # by the first card's id
    # Only those whose fields an export can fill: the question or cloze, and then the back.
    note_types: dict[int, NoteType] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> "Origins":
        with suppress(FileNotFoundError, ValueError, TypeError, LookupError):
            stored = json.loads(path.read_bytes())
            note_types = {
                type_id: NoteType(name, fields, [Template(*each) for each in templates], *rest)
                for type_id, (name, fields, templates, *rest) in stored["note_types"]
            }
            return cls(dict(stored["notes"]), note_types)
        return cls()

    def add_to(self, path: Path) -> None:
        known = Origins.load(path)
        note_types = list((known.note_types | self.note_types).items())
        stored = {"notes": known.notes | self.notes, "note_types": note_types}
        write_atomically(path, json.dumps(stored).encode())

    def of(self, card_id: str) -> Origin | None:
        """A note's further cards have a number after its id."""
        found = self.notes.get(card_id) or self.notes.get(card_id.rpartition("-")[0])
        return Origin(*found) if found else None
