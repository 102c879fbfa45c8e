"""Readable ids for cards that have none."""

import unicodedata
from collections.abc import Iterable

_MOST_WORDS = 5
_MOST_CHARACTERS = 40
_FILLERS = frozenset(
    b"a an the is are do does of in to and or for what which when how why s".split()
)
# Lower-cases ASCII letters and blanks ASCII punctuation, several times faster than a pattern.
_WORDS_ONLY = bytes(
    byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in bytes(range(256)).lower()
)


class DerivedIds:
    """Hands out slugs, numbered where they would clash."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._last_number = dict.fromkeys(taken, 1)

    def unique(self, slug: str) -> str:
        name = slug
        while name in self._last_number:
            self._last_number[slug] += 1
            name = f"{slug}-{self._last_number[slug]}"
        self._last_number[name] = 1
        return name


def slug_of(question: str) -> str:
    """Join the first telling words: "What is a pure node?" gives `pure-node`."""
    start = question[:100]
    if not start.isascii():
        letters = unicodedata.normalize("NFC", start).lower()
        start = "".join(
            [c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in letters]
        )
    words = start.encode().translate(_WORDS_ONLY).split()
    telling = [word for word in words if word not in _FILLERS] or words
    slug = b"-".join(telling[:_MOST_WORDS]).decode()
    if len(slug) > _MOST_CHARACTERS:
        slug = slug[: _MOST_CHARACTERS + 1].rsplit("-", 1)[0][:_MOST_CHARACTERS]
    return slug or "card"
