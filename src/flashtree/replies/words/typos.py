"""Telling a slip of the fingers from a different term.

Edit distance cannot do it: alkane and alkene, or causal and casual, are one edit apart. So a typo
is one edit that makes no other word. An English word list settles that where it can. Words outside
it (other languages, code, jargon) are forgiven only the edits that seldom make another word.
"""

import re
from itertools import zip_longest

from flashtree.decks import dictionary

_ALPHABETIC = r"[a-zα-ωа-я]+"  # in other scripts, one sign is a syllable or a word
_TO_BRITISH = (
    (r"(?<=\w{3})or(?=s?$|[aei])", "our"),
    (r"(?<=\w{3})([iy])z(?=e[drs]?$|ing$|ation)", r"\1s"),
    (r"(?<=\w\w[tb])er(?=s?$)", "re"),
    (r"(?<=\w{3}e)l(?=ed$|ing$)", "ll"),
    (r"(?<=^h)e(?=m[aio])|(?<=\w)e(?=mia|sthe)", "ae"),
    (r"(?<=sul)f", "ph"),
)
_CHEMICAL_ENDING = r"([aey]ne|[ai]te|[ao]se|[ao]l)s?$"
_SHORTEST_KNOWN = 4
_SHORTEST_UNKNOWN = 6
_MIDDLING_WORD = 8
_LONG_WORD = 10
_ENDING = 5  # letters that inflect a word: hablábamos, habláramos


def is_typo(typed: str, word: str, *, in_phrase: bool) -> bool:
    """Whether `typed` is a slip for `word`. They differ, and have no capitals or accents."""
    if len(word) < _SHORTEST_KNOWN or not re.fullmatch(_ALPHABETIC, typed + word):
        return False
    edit = _one_edit(typed, word)
    if edit is None:
        return _british(typed) == _british(word) and is_english(word)
    if _is_another_compound(typed, word):
        return False
    if is_english(typed):
        return is_english(word) and _is_same_word(typed, word, in_phrase)
    return _is_slip_in_english(*edit, word) if is_english(word) else _is_slip_anywhere(*edit, word)


def _one_edit(typed: str, word: str) -> tuple[str, int] | None:
    """The kind and place of the single edit that makes `typed` of `word`, if there is one."""
    at = next(at for at, (got, due) in enumerate(zip_longest(typed, word)) if got != due)
    got, due = typed[at:], word[at:]
    if got[:2] == due[:2][::-1] and got[2:] == due[2:]:
        return "swapped", at
    if got[1:] == due:
        return ("doubled" if at and got[0] == word[at - 1] else "added"), at
    if got == due[1:]:
        return ("doubled" if at and due[0] == word[at - 1] else "dropped"), at
    return ("changed", at) if got[1:] == due[1:] else None


def _is_another_compound(typed: str, word: str) -> bool:
    """In chemistry, the ending's vowel names the substance: ethanol and ethanal."""
    stems = {re.sub(_CHEMICAL_ENDING, "-", name) for name in (typed, word)}
    return len(stems) == 1 and len(typed) == len(word)


def _is_slip_in_english(kind: str, at: int, word: str) -> bool:
    if kind in ("swapped", "doubled"):
        return True
    # Code makes new names with a letter at either end: split and rsplit, print and printf.
    return len(word) > _SHORTEST_KNOWN and 0 < at < len(word)


def _is_slip_anywhere(kind: str, at: int, word: str) -> bool:
    if kind in ("swapped", "doubled"):
        return len(word) >= _SHORTEST_UNKNOWN or (kind == "swapped" and at < len(word) - 2)
    ending = _ENDING - 2 if kind != "changed" and len(word) >= _LONG_WORD else _ENDING
    return len(word) >= _MIDDLING_WORD and 1 < at < len(word) - ending


def _is_same_word(first: str, second: str, in_phrase: bool) -> bool:
    """A plural, or a British spelling. Short names such as load and loads stay apart."""
    shorter, longer = sorted((first, second), key=len)
    if longer == shorter + "s" and not shorter.endswith("s"):
        return in_phrase or len(shorter) > 5
    return _british(first) == _british(second)


def _british(word: str) -> str:
    for american, british in _TO_BRITISH:
        word = re.sub(american, british, word)
    return word


def is_english(word: str) -> bool:
    return dictionary.is_listed(word) or dictionary.is_listed(_british(word))
