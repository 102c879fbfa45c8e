"""Stepping through LaTeX, a command or a character at a time."""

import re

from flashtree.text.maths.model import Unsupported

END = ""
_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|.|\Z)", re.DOTALL)
_NAME = re.compile(r"\s*\{([^{}]*)\}")
_CLOSERS = {"}": "{", r"\right": r"\left", r"\end": r"\begin", "]": "[", "$": "$", r"\)": r"\("}


class Tokens:
    def __init__(self, source: str) -> None:
        self.source = source
        self.position = 0

    def skip(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.source, self.position)
        if found:
            self.position = found.end()
        return found

    def take(self) -> str:
        found = self.skip(_TOKEN)
        return found[1] if found else END

    def peek(self) -> str:
        found = _TOKEN.match(self.source, self.position)
        return found[1] if found else END

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        if found:
            self.take()
        return found

    def expect(self, closer: str) -> None:
        if self.accept(closer):
            return
        if (found := self.peek()) in (END, *_CLOSERS) and closer != END:
            raise Unsupported(f"a {_CLOSERS[closer]} is never closed")
        raise Unsupported(f"a {found} is out of place")

    def name(self) -> str:
        """An argument that is not typeset, such as the name of an environment or a colour."""
        if found := self.skip(_NAME):
            return found[1]
        raise Unsupported("an argument is missing")
