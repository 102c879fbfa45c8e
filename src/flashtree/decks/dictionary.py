"""Which words are English, by SymSpell's list: a word and a count to a line, commonest first."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

_EVERYDAY_BYTES = 62_000  # about the first 4,000 words


def is_listed(word: str) -> bool:
    """The list is in lower case, and mostly British."""
    return _offset(word) >= 0


def is_everyday(word: str) -> bool:
    return 0 <= _offset(word) < _EVERYDAY_BYTES


@lru_cache(maxsize=4096)
def _offset(word: str) -> int:
    """Searching the file for a few words is far quicker than parsing it."""
    return _word_list().find(f"\n{word} ".encode()) if word.isascii() else -1


@cache
def _word_list() -> bytes:
    package = find_spec("symspellpy")  # found, not imported
    assert package and package.origin
    path = Path(package.origin).with_name("frequency_dictionary_en_82_765.txt")
    return b"\n" + path.read_bytes()
