"""Reducing text to what matters when two texts are compared."""

import re
import unicodedata
from functools import lru_cache

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"
_KEYBOARD = str.maketrans("−–—‐‑‘’ʼ“”„⁄∕÷×·⋅", "-----'''\"\"\"///***", "\u00ad\u200b\u2060\ufeff")
_TRUTHS = {
    **dict.fromkeys(("yes", "y", "true", "t"), True),
    **dict.fromkeys(("no", "n", "false", "f"), False),
}
_SPELLED_OUT = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "→": "->"})


def keyboard_form(text: str) -> str:
    """Signs as a keyboard types them. Unicode's own folding would turn 2³ into 23."""
    if text.isascii():
        return text
    text = re.sub(f"[{_SUPERSCRIPTS}]+", r"^\g<0>", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    return unicodedata.normalize("NFKC", text).translate(_KEYBOARD).translate(_SPELLED_OUT)


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """Lower case, in one Unicode form, with single spaces. ß stays, since Maße is not Masse."""
    lowered = "ß".join(part.casefold() for part in re.split("[ßẞ]", keyboard_form(text)))
    return " ".join(unicodedata.normalize("NFC", lowered).split())


def truth_of(text: str) -> bool | None:
    return _TRUTHS.get(folded(text))


def with_greek_letters(text: str) -> str:
    """`2 pi` as `2 π`."""

    def greek(word: re.Match[str]) -> str:
        case, name = "CAPITAL" if word[0].istitle() else "SMALL", word[0].replace("mbda", "mda")
        try:
            return unicodedata.lookup(f"GREEK {case} LETTER {name}")
        except KeyError:
            return word[0]

    return re.sub("[a-zA-Z]+", greek, text)


def unspaced(text: str) -> str:
    """Without spaces, except between digits: `1 2` is not `12`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", text) if " " in text else text
