"""The characters that text may hold, whoever wrote it."""

import re

# Control characters and line separators other than tab and line feed, the overrides and isolates
# that reorder text, and halves of surrogate pairs. Joiners and direction marks are spelling.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def harmless(text: str) -> str:
    """The text with each character that could steer a terminal shown as a replacement mark."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.replace("\n", "").isprintable() else re.sub(_UNSAFE, "\ufffd", text)


def tidy(text: str) -> str:
    """Harmless text, without tabs, or spaces at the end of any line but the last."""
    text = harmless(text.replace("\u2028", "\n").replace("\u2029", "\n")).expandtabs(4)
    *lines, last = text.split("\n")
    return "\n".join([*(line.rstrip() for line in lines), last])
