"""Card text as the HTML of an Anki field. Whatever is not markup stays text there too."""

import re
from collections.abc import Mapping
from hashlib import sha256
from html import escape
from pathlib import Path
from urllib.parse import unquote

from flashtree.exchange.media import FOLDER
from flashtree.text.blocks import read_blocks
from flashtree.text.document import Document
from flashtree.text.html import HtmlWriter
from flashtree.text.nodes import Link, Maths, Picture, Sound
from flashtree.text.parser import cursor_with_edges

# Card text holds no control characters, so these can stand for Anki's own syntax meanwhile.
_OPENS, _PARTS, _CLOSES, _SOUND = "\1\2\3\4"
_SYNTAX = str.maketrans({_OPENS: "{{", _PARTS: "::", _CLOSES: "}}", _SOUND: "[sound:"})
_MEANS_SOMETHING = re.compile(r"\[(?=sound:|anki:|latex\]|\$\$?\]|\[type:)|\{(?=\{)", re.IGNORECASE)
_ENDS_A_BLANK = re.compile(f"}}(?=[}}{_CLOSES}])|:(?=[:{_PARTS}])|{{(?={_OPENS})")


class FieldWriter(HtmlWriter):
    def __init__(self, files: Mapping[str, Path]) -> None:
        """`files` are those that the package holds, by their names in the media folder."""
        self._files = files
        self.figures: dict[str, bytes] = {}

    def field(self, document: Document) -> str:
        text = document.unmarked
        html = self.html(document.blocks) if text is None else self.text(text)
        return _MEANS_SOMETHING.sub(_entity, html).translate(_SYNTAX)

    def cloze_field(self, cloze: Document) -> str:
        """Anki ends a blank at its first `}}`, so braces and colons in its text become entities."""
        cursor = cursor_with_edges(cloze.source, cloze.macros, _OPENS, _PARTS, _CLOSES)
        html = _MEANS_SOMETHING.sub(_entity, self.html(read_blocks(cursor)))
        return _ENDS_A_BLANK.sub(_entity, html).translate(_SYNTAX)

    def text(self, text: str) -> str:
        """MathJax would take `\\(` for the start of a formula, unless a tag parts the two."""
        return re.sub(r"\\(?=[(\[]|begin\{)", r"\\<span></span>", super().text(text))

    def maths(self, maths: Maths) -> str:
        latex = escape(maths.latex, quote=False)
        return rf"\[{latex}\]" if maths.display else rf"\({latex}\)"

    def picture_source(self, picture: Picture) -> str | None:
        if not picture.png:
            return self._name(picture.target)
        name = f"figure-{sha256(picture.png).hexdigest()[:16]}.png"
        self.figures[name] = picture.png
        return name

    def link(self, link: Link | Sound) -> str:
        if name := self._name(link.target):
            return f"{_SOUND}{escape(name)}]"
        if link.target.startswith(("https://", "http://", "mailto:")):
            label = self.inlines(link.label) or self.text(link.target)
            return f'<a href="{escape(link.target)}">{label}</a>'
        return super().link(link)

    def _name(self, target: str) -> str | None:
        name = unquote(target.removeprefix(f"{FOLDER}/"))
        return name if target.startswith(f"{FOLDER}/") and name in self._files else None


def _entity(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"
