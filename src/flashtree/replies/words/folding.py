"""Reducing text to what matters when two texts are compared."""

import re
import unicodedata
from functools import lru_cache

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"
_KEYBOARD = str.maketrans("−–—‐‑‘’ʼ“”„⁄∕÷×·⋅", "-----'''\"\"\"///***", "\u00ad\u200b\u2060\ufeff")
_SPELLED_OUT = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "→": "->"})
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})

_MARKS = (
    r"(?s)^```[^\n`]*\n(?P<block>.*?)\n?```$"
    r"|(?<!`)(?P<ticks>`++)(?P<code>.*?[^`])(?P=ticks)(?!`)"
    r"|(?<![\w$])\$\$?(?P<maths>[^\s$](?:[^$]*[^\s$])?)\$\$?(?!\w)"
    r"|(?<![^\s(])(?P<stars>\*{1,3})(?P<emphasis>\w(?:[^*]*[^\s*])?)(?P=stars)(?![^\s.,;:!?)])"
)


def unmarked(markdown: str) -> str:
    """The text that a reader sees. `__init__` and `2*p*q` are taken as written."""

    def content(mark: re.Match[str]) -> str:
        if mark["maths"]:
            return _typed_maths(mark["maths"])
        return (mark["block"] or mark["code"] or mark["emphasis"] or mark[0]).strip()

    text = markdown.strip()
    return re.sub(_MARKS, content, text) if any(mark in text for mark in "`$*") else text


def _typed_maths(latex: str) -> str:
    """Simple LaTeX as one would type it: `\\frac{1}{n^{2}}` is `1/(n^2)`."""
    text = re.sub(r"\\(left|right)\b|\\[,;! ]", "", latex)
    text = re.sub(r"\\(?:text|mathrm|mathbf|operatorname)\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\\(cdot|times)\b", "*", text)
    text = re.sub(r"\\[dt]?frac(\{(?:[^{}]|\{[^{}]*\})*\})(?=\{)", r"\1/", text)
    text = re.sub(r"(?<![a-zA-Z])\{(\\?[a-zA-Z]+|[0-9.]+)\}", r"\1", text)
    return text.replace("{", "(").replace("}", ")").replace("\\", "")


def keyboard_form(text: str) -> str:
    """Signs as a keyboard types them. Unicode's own folding would turn 2³ into 23."""
    if text.isascii():
        return text
    text = re.sub(f"[{_SUPERSCRIPTS}]+", r"^\g<0>", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    return unicodedata.normalize("NFKC", text).translate(_KEYBOARD).translate(_SPELLED_OUT)


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """Lower case, in one Unicode form, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", keyboard_form(text).casefold()).split())


def with_greek_letters(text: str) -> str:
    """`2 pi` as `2 π`."""

    def greek(word: re.Match[str]) -> str:
        try:
            return unicodedata.lookup(f"GREEK SMALL LETTER {word[0].replace('mbda', 'mda')}")
        except KeyError:
            return word[0]

    return re.sub("[a-zA-Z]+", greek, text)


def unspaced(text: str) -> str:
    """Without spaces, except between digits: `1 2` is not `12`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", text) if " " in text else text


def unaccented(text: str) -> str:
    """Without the accents of European alphabets. Other marks, as in が or ≠, make a new sign."""
    if text.isascii():
        return text
    apart = unicodedata.normalize("NFD", text).translate(_UNACCENTED)
    return unicodedata.normalize("NFC", re.sub(r"(?<=\w)[\u0300-\u036f]+", "", apart))
