"""How far an edited text has moved from what it said.

Character similarity would not do: "Is 7 prime?" and "Is 11 prime?" differ less than most
rewordings. So texts are compared by the words that were dropped and added.
"""

import re
import unicodedata
from typing import NamedTuple

from flashtree.decks.dictionary import is_everyday, is_listed

_MARKUP = re.compile(r"[`'\"‘’“”¿¡]|(?<!\w)[*_]+|[*_]+(?!\w)|[.?!。？！]+\s*$")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]+")
_SIGN = re.compile(r"\d+|[+*/^=<>%#&|~]|!=|(?<![^\W\d])-|-(?![^\W\d])")
_ACCENT = re.compile("[\u0300-\u036f]")
_FILLER = frozenset(
    _WORD.findall(
        """a an the is are was were be do does did of in on to for by as at it its s this that
        what whats which who whom when how name give state tell me us you your please called
        have has had got can will would should
        什么哪里谁吗呢的是 はのですかまをが"""
    )
)
_YES_OR_NO = frozenset(
    _WORD.findall(
        """yes no true false none both always never ja nein wahr falsch richtig oui non vrai faux
        si verdadero falso vero sim nao да нет верно неверно はい いいえ 是否对错不 네 예 아니요"""
    )
)
_NEGATIONS = frozenset({"not", "non", "no", "never", "t", "nicht", "pas"})  # the t of isn't
_WORDS_IN_A_SENTENCE = 6
_MOST_CHANGED_WORDS = 40


def gist(text: str) -> str:
    """The text without what a tidy-up changes: case, spacing, emphasis, quotes, a closing mark."""
    return " ".join(_MARKUP.sub("", unicodedata.normalize("NFKC", text)).casefold().split())


def without_accents(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text))


def words(text: str) -> set[str]:
    """The words that carry meaning, without case or accents."""
    return _all_words(text) - _FILLER


def is_distinctive(answer: str) -> bool:
    """Whether two cards are unlikely to share this answer by chance, as they do `yes` or `4`."""
    found = _all_words(answer) - _YES_OR_NO
    return len(found) > 1 or any(len(word) > (1 if word.isalpha() else 2) for word in found)


def is_respelled(old: str, new: str) -> bool:
    """The same words, numbers and signs, but for typos and small words."""
    change = _change(old, new)
    return change.kept > 0 and not (change.dropped or change.added) and _has_same_signs(old, new)


def is_touched_up(old: str, new: str) -> bool:
    """A few words may be added, or dropped, but none replaced by another."""
    kept, dropped, added = _change(old, new)
    return kept > 0 and not (dropped and added) and len(dropped | added) <= kept


def is_reworded(old: str, new: str, shared_answer: str) -> bool:
    """Whether two questions with one answer are one question. A rarer answer vouches for more."""
    distinctive = is_distinctive(shared_answer)
    kept, dropped, added = _change(old, new, vouched_for=distinctive)
    if not kept or (dropped | added) & _NEGATIONS:
        return False
    if not distinctive:
        has_new_name = dropped & _names(old) or added & _names(new)
        return is_touched_up(old, new) and _has_same_signs(old, new) and not has_new_name
    if not (dropped and added):
        return True
    if _has_subject(dropped, old) and _has_subject(added, new):
        return False
    if len(words(shared_answer)) >= _WORDS_IN_A_SENTENCE:
        return True
    if kept >= 2 * min(len(dropped), len(added)):
        return True
    # In a short question with no name to hold on to, the last word is what it asks about.
    keeps_its_subject = _has_subject(words(old) - dropped, old) or _last_word(old) not in dropped
    return keeps_its_subject and kept >= max(len(dropped), len(added))


class _Change(NamedTuple):
    kept: int
    dropped: set[str]
    added: set[str]


def _change(old: str, new: str, vouched_for: bool = False) -> _Change:
    """Two real words one letter apart are a typo only if `vouched_for`, and never two names.

    So capitol can be a slip for capital, but Iceland is none for Ireland.
    """

    def is_slip(one: str, other: str) -> bool:
        if not _is_spelled_alike(one, other):
            return False
        if sorted(one) == sorted(other) or one.removesuffix("s") == other.removesuffix("s"):
            return True
        if max(len(one), len(other)) < 4:
            return False
        if len(one) < len(other) and is_everyday(other) and not is_everyday(one):
            return True  # a dropped letter happened to leave a rare word: Franc
        return (vouched_for and one not in _names(old)) or not (is_listed(one) and is_listed(other))

    old_words, new_words = _all_words(old), _all_words(new)
    dropped, added = old_words - new_words, new_words - old_words
    kept = len((old_words & new_words) - _FILLER)
    if len(dropped) + len(added) <= _MOST_CHANGED_WORDS:
        for word in sorted(dropped):
            if spelling := next((other for other in sorted(added) if is_slip(word, other)), None):
                dropped.remove(word)
                added.remove(spelling)
                kept += 1
    return _Change(kept, dropped - _FILLER, added - _FILLER)


def _all_words(text: str) -> set[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFC", without_accents(text))
    return set(_WORD.findall(text.casefold()))


def _last_word(text: str) -> str:
    found = (word for written in reversed(_WORD.findall(text)) for word in words(written))
    return next(found, "")


def _is_spelled_alike(one: str, other: str) -> bool:
    """One edit apart, or two in a long word."""
    from rapidfuzz.distance import OSA

    length = max(len(one), len(other))
    most = 1 if length < 10 else 2
    return length > 2 and OSA.distance(one, other) <= most and not _has_digit(one + other)


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def _has_same_signs(old: str, new: str) -> bool:
    """C and C++, or `==` and `!=`, have the same words."""
    old_signs, new_signs = (_SIGN.findall(_MARKUP.sub("", text)) for text in (old, new))
    return old_signs == new_signs


def _has_subject(changed: set[str], text: str) -> bool:
    """Whether a name, a number, a quoted term or a rare word changed: what a question is about."""
    return bool(changed & _names(text)) or not all(map(is_everyday, changed))


def _names(text: str) -> set[str]:
    capitalised = " ".join(word for word in _WORD.findall(text)[1:] if not word.islower())
    quoted = " ".join(re.findall(r"[`\"“$]([^`\"“”$]*)[`\"”$]", text))
    return _all_words(f"{capitalised} {quoted}")
