"""Telling a slip of the fingers from a different term, with no dictionary.

A changed letter often makes another word (alkane, alkene). So does a dropped consonant (friction,
fiction), and any edit to a short word (trial, trail), a first letter or an ending (hablo, habla).
"""

import re
from itertools import zip_longest

_ALPHABETIC = r"[a-zα-ωа-я]+"  # in other scripts, one sign is a syllable or a word
_LONE_VOWEL = r"[^aeiou][aeiou][^aeiou]"
_SHORTEST = 7
_LONG = 11
_ENDING = 2
_TO_BRITISH = (
    (r"(?<=\w{3})or(?=s?$|[aei])", "our"),
    (r"(?<=\w{3})([iy])z(?=e[drs]?$|ing$|ation)", r"\1s"),
    (r"(?<=\w\w[tb])er(?=s?$)", "re"),
    (r"(?<=sul)f", "ph"),
)


def is_typo(typed: str, word: str) -> bool:
    """Two letters swapped, or one doubled, undoubled or left out. Both are in lower case."""
    shorter, longer = sorted((typed, word), key=len)
    if len(shorter) < _SHORTEST or not re.fullmatch(_ALPHABETIC, typed + word) or typed == word:
        return False
    at = next(at for at, (one, other) in enumerate(zip_longest(typed, word)) if one != other)
    if at == 0 or typed[-_ENDING:] != word[-_ENDING:]:
        return False
    if len(typed) == len(word):
        return typed == word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
    if shorter != longer[:at] + longer[at + 1 :]:
        return False
    is_left_out = len(typed) >= _LONG or re.match(_LONE_VOWEL, longer[at - 1 :])
    return longer[at] == longer[at - 1] or bool(longer == word and is_left_out)


def is_variant(typed: str, word: str, *, in_phrase: bool) -> bool:
    """A plural, or a British spelling. Short names such as load and loads stay apart."""
    shorter, longer = sorted((typed, word), key=len)
    if longer == shorter + "s" and re.fullmatch(r"[a-z]{3,}[^aiousx]", shorter):
        return in_phrase or len(shorter) > 5
    return _british(typed) == _british(word)


def _british(word: str) -> str:
    for american, british in _TO_BRITISH:
        word = re.sub(american, british, word)
    return word
