"""One line of text being typed, with the shell's usual editing keys."""

import re

from rich.cells import cell_len

from flashtree.text.characters import harmless

_ALIASES = {
    "\x01": "home",
    "\x05": "end",
    "\x02": "left",
    "\x06": "right",
    "\x04": "delete",
    "\x08": "\x7f",
}
_DELETES_TO = {
    "\x7f": "left",
    "delete": "right",
    "\x15": "home",
    "\x0b": "end",
    "\x17": "word-left",
}


class Line:
    def __init__(self, text: str = "") -> None:
        self.text, self._cursor = text, len(text)

    def insert(self, text: str) -> None:
        self.text = self.text[: self._cursor] + text + self.text[self._cursor :]
        self._cursor += len(text)

    def press(self, key: str) -> None:
        key = _ALIASES.get(key, key)
        if key in _DELETES_TO:
            start, end = sorted((self._cursor, self._place(_DELETES_TO[key])))
            self.text, self._cursor = self.text[:start] + self.text[end:], start
        elif len(key) == 1 and key >= " ":
            self.insert(key)
        else:
            self._cursor = self._place(key)

    def around_cursor(self, width: int) -> tuple[str, str]:
        """As much of the text before and after the cursor as fits on one row."""
        before = _visible(self.text[max(0, self._cursor - width) : self._cursor])
        after = _visible(self.text[self._cursor : self._cursor + width])
        while cell_len(before) > width - min(cell_len(after), width // 4):
            before = before[1:]
        while cell_len(before + after) > width:
            after = after[:-1]
        return before, after

    def _place(self, motion: str) -> int:
        at = self._cursor
        if motion == "word-left":
            return at - _word_length(self.text[:at][::-1])
        if motion == "word-right":
            return at + _word_length(self.text[at:])
        places = {"home": 0, "end": len(self.text), "left": at - 1, "right": at + 1}
        return min(max(places.get(motion, at), 0), len(self.text))


def _word_length(text: str) -> int:
    word = re.match(r"\s*\S*", text)
    return word.end() if word else 0


def _visible(text: str) -> str:
    return harmless(text).replace("\n", "↵").replace("\t", " ")
