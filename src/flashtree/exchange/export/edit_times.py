"""When each exported note last changed.

Of two notes with one GUID, Anki keeps the newer. A note that was dated by its export would
overwrite the edits made in Anki each time, so it is dated by its last change.
"""

import json
import time
from contextlib import suppress
from pathlib import Path

from flashtree.decks.writing.atomic import write_atomically


class EditTimes:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._notes: dict[str, tuple[str, int]] = {}
        with suppress(FileNotFoundError, ValueError, TypeError, AttributeError):
            stored = json.loads(path.read_bytes()).items()
            self._notes = {guid: (digest, int(second)) for guid, (digest, second) in stored}

    def of(self, guid: str, digest: str, deck_saved: int) -> int:
        """A note that was never exported from here is as old as its deck's file."""
        known, second = self._notes.get(guid, (digest, deck_saved))
        if known != digest:
            second = max(int(time.time()), second + 1)
        self._notes[guid] = digest, second
        return second

    def save(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._path, json.dumps(self._notes).encode())
