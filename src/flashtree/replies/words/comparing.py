"""Comparing a reply with text."""

import re
import unicodedata

from flashtree.replies.verdict import RIGHT, WRONG, Outcome, Verdict
from flashtree.replies.words.folding import folded, unaccented, unmarked, unspaced
from flashtree.replies.words.typos import is_english, is_typo

_WORD = r"[^\W\d_]+"
_WORDS_PER_TYPO = 4
_LINE_JOINTS = (" ", ", ", "; ", "\\n")

# Marks that prose can lose and still mean the same. Between short names, as in a-b, they count.
_SOFT_MARKS = (
    r"(?<=[^\W\d_]{3})[-_](?=[^\W\d_])|(?<=[^\W\d_])[-_](?=[^\W\d_]{3})"
    r"|(?<=[^\W\d_])'(?=[^\W\d_])|(?<=[^\W\d_]{2})[,.](?= )|^an? (?=[^\W\d_]{3})"
    r"|(?<=\d)-(?=[^\W\d_]{4})|(?<=[\w)'\"]);$"
)


def compare_text(reply: str, text: str, *, exact: bool) -> Verdict:
    if _composed(reply) == _composed(on_one_line(text)):
        return RIGHT
    if exact:
        return WRONG
    if "\n" in text:
        return _compare_lines(reply, text)
    meant = _essence(text)
    for typed in (reply, unmarked(reply), unquoted(reply)):
        if unspaced(_essence(typed)) == unspaced(meant):
            return RIGHT
    if slips := _slips(reply, text):
        return Verdict(Outcome.CLOSE, slips)
    return WRONG


def on_one_line(text: str) -> str:
    """Text as a reply gives it. A blank reply is asked again, so no text is a pair of quotes."""
    return " ".join(line.strip() for line in text.strip().splitlines()) or '""'


def unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _compare_lines(reply: str, text: str) -> Verdict:
    """Printed output. One letter can be the whole point of it, so there are no typos here."""
    lines = [line for line in map(folded, text.splitlines()) if line]
    spellings = {unspaced(joint.join(lines)) for joint in _LINE_JOINTS}
    typed = unspaced(folded(reply))
    if typed in spellings:
        return RIGHT
    if typed.replace('"', "'") in spellings:
        return Verdict(Outcome.CLOSE, "\" → '")
    return WRONG


def _essence(text: str) -> str:
    """Folded, and without a leading "the" or the punctuation around a sentence."""
    text = re.sub(r"^the (?=\w)", "", folded(text))
    if re.fullmatch(r"([^\W\d_]\.){2,}", text):
        return text.replace(".", "")  # U.S.A.
    is_sentence = re.fullmatch(r"[¿¡][^?!]+[?!]|[\w,']+( [\w,']+)*( [^\W\d_]{2,}) ?[?!]", text)
    if is_sentence:
        return text.strip("¿¡?! ")
    return re.sub(r"(?<=\w\w)[.。]$", "", text)


def _slips(reply: str, text: str) -> str:
    """The difference, if it is only accents, soft punctuation and small typos. Else nothing."""
    typed, meant = (re.sub(_SOFT_MARKS, " ", unaccented(_essence(t))) for t in (reply, text))
    capitals = {word.casefold() for word in re.findall(_WORD, text) if word.isupper()}
    acronyms = {word for word in capitals if not is_english(word)}  # SELECT is only a word
    if unspaced(typed) == unspaced(meant) or _has_only_typos(typed, meant, acronyms):
        return _difference(reply, text)
    return ""


def _has_only_typos(typed: str, meant: str, acronyms: set[str]) -> bool:
    """Digits and signs must agree, and each word must be the right one or a slip for it."""
    typed_parts, parts = (re.findall(rf"{_WORD}|\d+|\S", text) for text in (typed, meant))
    if len(typed_parts) != len(parts):
        return False
    changed = [pair for pair in zip(typed_parts, parts, strict=True) if pair[0] != pair[1]]
    return len(changed) <= 1 + len(parts) // _WORDS_PER_TYPO and all(
        word not in acronyms and is_typo(slip, word, in_phrase=" " in meant)
        for slip, word in changed
    )


def _difference(reply: str, text: str) -> str:
    typed_words, words = reply.split(), text.split()
    pairs = [(reply, text)]
    if len(typed_words) == len(words):
        pairs = list(zip(typed_words, words, strict=True))
    return ", ".join(f"{typed} → {word}" for typed, word in pairs if folded(typed) != folded(word))
