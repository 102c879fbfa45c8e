"""Text from decks, snippets and replies, made safe and readable for the terminal."""

import re

from rich.console import RenderableType
from rich.text import Text

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str, style: str = "") -> Text:
    return Text(_UNSAFE.sub("\ufffd", text.replace("\r\n", "\n")), style=style)


def card_text(markdown: str) -> RenderableType:
    return plain(markdown.strip())


def code_block(
    code: str, language: str = "python", first_line: int | None = None
) -> RenderableType:
    from rich.syntax import Syntax

    return Syntax(
        plain(code).plain.rstrip(),
        language,
        theme="ansi_dark",
        word_wrap=True,
        line_numbers=first_line is not None,
        start_line=first_line or 1,
    )


def one_line(markdown: str) -> str:
    return " ".join(plain(markdown).plain.split())


def preload() -> None:
    import rich.syntax  # noqa: F401
