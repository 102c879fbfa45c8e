"""Marks that writers may leave out: accents, tone marks, and Hebrew and Arabic vowel points."""

import re
import unicodedata

# Other marks, as in が or ≠, make a new sign.
_MARKED = r"([^\W\d_])([\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f\u0670]*)"
_UNSTROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", re.sub(_MARKED, r"\1", _apart(text)))


def has_other_accents(typed: str, meant: str) -> bool:
    """Whether a mark stands in place of another, as in mā for mǎ. That makes another word."""
    ours, theirs = (re.findall(_MARKED, _apart(text)) for text in (typed, meant))
    if len(ours) != len(theirs):  # the letters cannot be paired off
        return any(marks and (letter, marks) not in theirs for letter, marks in ours)
    pairs = ((set(one), set(other)) for (_, one), (_, other) in zip(ours, theirs, strict=True))
    return any(one - other and other - one for one, other in pairs)


def _apart(text: str) -> str:
    return unicodedata.normalize("NFD", text).translate(_UNSTROKED)
