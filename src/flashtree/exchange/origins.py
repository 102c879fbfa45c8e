"""What Anki knows of each card, so that an export updates the right notes and only those.

Anki updates a note only if its GUID and its note type are the same, and the new version is later.
"""

import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Template(NamedTuple):
    name: str
    front: str
    back: str


class NoteType(NamedTuple):
    name: str
    fields: list[str]
    templates: list[Template]
    css: str = ""
    latex_header: str = ""


class Origin(NamedTuple):
    guid: str
    modified: int  # in seconds
    type_id: int


@dataclass
class Origins:
    notes: dict[str, tuple[str, int, int]] = field(default_factory=dict)  # by the first card's id
    # Only those whose fields an export can fill: the question or cloze, and then the back.
    note_types: dict[int, NoteType] = field(default_factory=dict)
    exported: dict[str, tuple[str, int]] = field(default_factory=dict)  # digest and date, by GUID

    @classmethod
    def from_json(cls, stored: Any) -> "Origins":
        return cls(
            {card: (guid, int(at), kind) for card, (guid, at, kind) in stored["notes"].items()},
            {
                type_id: NoteType(name, fields, [Template(*each) for each in templates], *rest)
                for type_id, (name, fields, templates, *rest) in stored["note_types"]
            },
            {guid: (digest, int(at)) for guid, (digest, at) in stored["exported"].items()},
        )

    def as_json(self) -> dict[str, object]:
        note_types = list(self.note_types.items())
        return {"notes": self.notes, "note_types": note_types, "exported": self.exported}

    def add(self, other: "Origins") -> None:
        """Of two records of one note, the later holds."""
        self.note_types |= other.note_types
        self.notes = _latest(self.notes, other.notes)
        self.exported = _latest(self.exported, other.exported)

    def of(self, card_id: str) -> Origin | None:
        """A note's further cards have a number after its id."""
        found = self.notes.get(card_id) or self.notes.get(card_id.rpartition("-")[0])
        return Origin(*found) if found else None

    def last_change(self, guid: str, digest: str, deck_saved: int) -> int:
        """The date to export a note under. One that never went out is as old as its deck's file.

        A note that was dated by its export would overwrite the edits made in Anki each time.
        """
        known, second = self.exported.get(guid, (digest, deck_saved))
        if known != digest:
            second = max(int(time.time()), second + 1)
        self.exported[guid] = digest, second
        return second


def _latest(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    later = {key: record for key, record in old.items() if key in new and record[1] > new[key][1]}
    return old | new | later
