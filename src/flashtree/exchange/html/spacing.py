"""Laying out Markdown whose pieces are made before their neighbours are known.

Pieces carry control characters as marks, and `finish` settles them once all are joined.
"""

import re

from flashtree.exchange.model import CLOZE_START

LINE = "\x01"  # be at the start of a line
BLOCK = "\x02"  # leave a blank line
KEPT_NEWLINE = "\x03"
KEPT_SPACE = "\x04"
AT_LINE_START = "\x05"  # a backslash, if this turns out to start a line
DOLLAR = "\x06"  # a dollar sign that is not maths
AFTER_MATHS = "\x07"
BOLD = "\x0e"
ITALIC = "\x0f"
GAP = f" \n{LINE}{BLOCK}"

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f]")
_BREAKS = re.compile(f"(?<![ \xa0])[ \xa0]*+[\n{LINE}{BLOCK}](?:[ \xa0]*+[\n{LINE}{BLOCK}])*+ *")
_SPACES = re.compile(r"(?<=\S)[ \xa0]{2,}|^(\xa0)(?![ \xa0])", re.MULTILINE)
_READS_AS_MATHS = re.compile(rf"{DOLLAR}(?:{DOLLAR}|(?!\s)[^{DOLLAR}]*+(?<!\s){DOLLAR}(?!\d))")
# A closing dollar sign before a digit would read as a price.
_MATHS_BEFORE_DIGIT = re.compile(
    AFTER_MATHS + r"(?=(?:\}\}|" + CLOZE_START.pattern + "){0,2}[0-9$])"
)
_MARK = re.compile("[\x01-\x08\x0e\x0f]")
_EMPHASIS = re.compile(f"([{BOLD}{ITALIC}])(.*?)\\1")
_WORD_CHARACTER = re.compile(r"[^\W\u3000-\uffff]")
_CLEAR_ITALICS = re.compile(r"""(?=[\w`$"'(\[“‘«¿¡])(?:[^()=;*]|\([^()]*+\))++""")
_FINAL = {KEPT_NEWLINE: "\n", KEPT_SPACE: " ", DOLLAR: "$"}


def kept(text: str) -> str:
    """Text whose spaces and line ends no layout will touch."""
    return text.replace("\n", KEPT_NEWLINE).replace(" ", KEPT_SPACE)


def settled(text: str) -> str:
    """Turn the marks between lines into line ends, as a browser would lay them out."""
    if "\n" in text or LINE in text or BLOCK in text:
        text = _BREAKS.sub(_line_ends, text)
    text = text.strip(" \n")
    if "\xa0" in text or "  " in text:
        # A run of no-break spaces at the start of a line is indentation, and stays.
        text = _SPACES.sub(lambda match: "" if match[1] else " ", text)
        text = text.replace("\xa0", " ").strip(" ")
    if AT_LINE_START in text:
        text = f"\n{text}".replace(f"\n{AT_LINE_START}", "\n\\")[1:].replace(AT_LINE_START, "")
    return text


def indented(text: str, first: str, rest: str) -> str:
    """A list item or quotation: `first` before the first line, and `rest` before the others."""
    lines = re.split(f"[\n{KEPT_NEWLINE}]", settled(text))
    others = [kept(rest if line else rest.rstrip()) + line for line in lines[1:]]
    return KEPT_NEWLINE.join([kept(first) + lines[0], *others])


def finish(text: str) -> str:
    text = settled(text)
    if not _MARK.search(text):
        return text
    if DOLLAR in text and ("$" in text or _READS_AS_MATHS.search(text)):
        text = text.replace(DOLLAR, "\\$")
    if AFTER_MATHS in text:
        text = _MATHS_BEFORE_DIGIT.sub(" ", text).replace(AFTER_MATHS, "")
    for mark, final in _FINAL.items():
        text = text.replace(mark, final)
    if BOLD in text or ITALIC in text:
        text = _EMPHASIS.sub(_starred, text.replace(BOLD * 2, "").replace(ITALIC * 2, ""))
    return text.replace(BOLD, "").replace(ITALIC, "")


def _starred(match: re.Match[str]) -> str:
    """Stars, except where they would read as arithmetic and so be shown: there, nothing."""
    words, text = match[2], match.string
    before, after = (
        text[max(match.start() - 1, 0) : match.start()],
        text[match.end() : match.end() + 1],
    )
    if _WORD_CHARACTER.search(before + after) or before in (")", "]") or after in ("(", "["):
        return f"**{words}**" if words.isalpha() and len(words) > 1 else words
    if words.startswith("*") or words.endswith(("*", "\\")):
        return words
    has_clear_edges = before in ' \n(["“' and after in ' \n)]"”.,;:!?'
    is_italic = match[1] == ITALIC and has_clear_edges and _CLEAR_ITALICS.fullmatch(words)
    return f"*{words}*" if is_italic else f"**{words}**"


def _line_ends(match: re.Match[str]) -> str:
    marks = match[0].lstrip(" \xa0")
    # After a block's end, a line break leaves an empty line. Before it, it adds nothing.
    breaks = marks.count("\n") + marks.startswith(LINE)
    return "\n\n" if breaks > 1 or BLOCK in marks else "\n"
