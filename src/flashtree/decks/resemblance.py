"""Whether an edited text still asks the same thing.

Character similarity alone would not do: "Is 7 prime?" and "Is 11 prime?" differ less than most
rewordings. So texts are compared by the words that were dropped and added.
"""

import re
from typing import NamedTuple

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]+|[+*/^=<>%#]")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a an the is are was were be do does did of in on to for by as at it its s this that
        what which who whom how name give state tell me us you your please called""",
    )
)
_COMMON_ANSWERS = frozenset({"yes", "no", "true", "false", "none", "both", "always", "never"})
_TELLING_WORDS = 4
_MOST_CHANGED_WORDS = 40


class _Change(NamedTuple):
    kept: int
    dropped: set[str]
    added: set[str]


def words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold())) - _FILLER


def is_distinctive(answer: str) -> bool:
    """Whether two cards are unlikely to share this answer by chance."""
    found = words(answer) - _COMMON_ANSWERS
    return len(found) > 1 or any(len(word) > 3 and not word.isdigit() for word in found)


def is_touched_up(old: str, new: str) -> bool:
    """Typos mended, or a few words added or dropped, but none replaced by another."""
    kept, dropped, added = _change(old, new)
    return kept > 0 and not (dropped and added) and len(dropped | added) <= kept


def is_reworded(old: str, new: str, shared_answer: str) -> bool:
    """Whether two questions with one answer are one question. A rarer answer vouches for more."""
    if not is_distinctive(shared_answer):
        return is_touched_up(old, new)
    kept, dropped, added = _change(old, new)
    if not (dropped and added):
        return kept > 0
    if len(words(shared_answer)) >= _TELLING_WORDS:
        return kept > 0 and not (_numbers(dropped) and _numbers(added))
    swaps_its_subject = dropped & _subjects(old) and added & _subjects(new)
    return not swaps_its_subject and kept >= 2 * min(len(dropped), len(added))


def _change(old: str, new: str) -> _Change:
    old_words, new_words = words(old), words(new)
    dropped, added = old_words - new_words, new_words - old_words
    mended = 0
    if len(dropped) + len(added) <= _MOST_CHANGED_WORDS:
        for word in sorted(dropped):
            spelling = next((other for other in sorted(added) if _is_typo(word, other)), None)
            if spelling:
                dropped.remove(word)
                added.remove(spelling)
                mended += 1
    return _Change(len(old_words & new_words) + mended, dropped, added)


def _is_typo(one: str, other: str) -> bool:
    from rapidfuzz.distance import OSA

    length = max(len(one), len(other))
    if length < 4 or _numbers({one, other}):
        return False
    # One letter for another in a short word gives another word: Iran and Iraq.
    if length < 6 and len(one) == len(other) and sorted(one) != sorted(other):
        return False
    return OSA.distance(one, other) <= (1 if length < 10 else 2)


def _numbers(found: set[str]) -> set[str]:
    return {word for word in found if not word.isalpha()}


def _subjects(text: str) -> set[str]:
    """The names, numbers and quoted terms of a question: what it is about."""
    names = {word.casefold() for word in _WORD.findall(text)[1:] if not word.islower()}
    return names | words(" ".join(re.findall(r"[`\"“$]([^`\"“”$]*)[`\"”$]", text)))
