"""Code that is being written as a reply. It outlasts the sitting, until its card is answered."""

from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from flashtree.decks.writing.atomic import atomic_target
from flashtree.errors import FlashtreeError


class Drafts:
    """A draft that cannot be read or saved costs only itself, so no fault stops the learner."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._put_away: dict[str, list[dict[int, str]]] = {}  # by card, the latest last

    def get(self, card: str, part: int) -> str | None:
        with suppress(OSError):
            return self._path(card, part).read_text("utf-8", "replace")
        return None

    def keep(self, card: str, part: int, code: str) -> None:
        path = self._path(card, part)
        with suppress(FlashtreeError), atomic_target(path, is_durable=False) as file:
            file.write_text(code, "utf-8", "replace")

    def put_away(self, card: str, parts: int) -> None:
        """So that the card starts afresh next time."""
        drafts = {part: code for part in range(parts) if (code := self.get(card, part)) is not None}
        self._put_away.setdefault(card, []).append(drafts)
        for part in drafts:
            with suppress(OSError):
                self._path(card, part).unlink()

    def bring_back(self, card: str) -> None:
        """For an answer that was undone."""
        if earlier := self._put_away.get(card):
            for part, code in earlier.pop().items():
                self.keep(card, part, code)

    def _path(self, card: str, part: int) -> Path:
        name = blake2b(f"{card} {part}".encode(errors="replace"), digest_size=8).hexdigest()
        return self._folder / f"{name}.py"
