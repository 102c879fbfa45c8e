"""Telling a slip of the fingers from a different term, with no dictionary.

A changed letter often makes another word (alkane, alkene), and so does any edit to a short word
(trial, trail), at the start (typical, atypical) or in the ending (hablo, habla). None is forgiven.
"""

import re
from itertools import zip_longest

_ALPHABETIC = r"[a-zα-ωа-я]+"  # in other scripts, one sign is a syllable or a word
_SHORTEST = 7
_LONG = 10
_ENDING = 2
_TO_BRITISH = (
    (r"(?<=\w{3})or(?=s?$|[aei])", "our"),
    (r"(?<=\w{3})([iy])z(?=e[drs]?$|ing$|ation)", r"\1s"),
    (r"(?<=\w\w[tb])er(?=s?$)", "re"),
    (r"(?<=sul)f", "ph"),
)


def is_typo(typed: str, word: str) -> bool:
    """One letter dropped or added, or two swapped, inside a long word. Both are in lower case."""
    if (
        min(len(typed), len(word)) < _SHORTEST
        or not re.fullmatch(_ALPHABETIC, typed + word)
        or typed == word
    ):
        return False
    at = next(at for at, (got, due) in enumerate(zip_longest(typed, word)) if got != due)
    got, due = typed[at:], word[at:]
    is_swap = got[:2] == due[:2][::-1] and got[2:] == due[2:]
    longer = max(typed, word, key=len)
    if (
        len(longer) <= _LONG
        and re.search("[aeiou]{2}", longer[max(at - 1, 0) : at + 2])
        and not is_swap
    ):
        return False  # one vowel beside another often inflects: chantons, chantions
    is_one_edit = is_swap or got[1:] == due or got == due[1:]
    return is_one_edit and at > 0 and typed[-_ENDING:] == word[-_ENDING:]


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
