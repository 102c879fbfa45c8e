"""A card's text. It is parsed only when its tree is needed, so making one costs nothing."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from flashtree.text.characters import tidy
from flashtree.text.templates import Filling, Placeholder, expressions_in

if TYPE_CHECKING:
    from flashtree.text.cursor import Cursor
    from flashtree.text.nodes import Block, Inline, Picture, Sound

# Text in which this finds nothing has no markup, and is read without loading the parser.
_MAYBE_MARKUP = re.compile(r"[*_`$|\\]|~~~|\]\(|^\s?[ \t]*+(?:[-+#>]|\d++[.)])", re.MULTILINE)


class Document(NamedTuple):
    """Markdown with LaTeX. With a `blank`, it is a cloze in which that number is asked or shown."""

    source: str = ""
    macros: str = ""
    values: Mapping[Placeholder, Filling] | None = None
    blank: int = 0
    hidden: bool = False

    def __bool__(self) -> bool:
        return bool(self.source.strip())

    def filled(self, values: Mapping[Placeholder, Filling]) -> Document:
        used = {each: values[each] for each in expressions_in(self.source) if each in values}
        return self._replace(values=used) if used else self

    def outlined(self) -> Document:
        """With a mark for each value, where there is no draw to fill in."""
        return self.filled(dict.fromkeys(expressions_in(self.source), Filling("…")))

    def hiding(self, number: int) -> Document:
        return self._replace(blank=number, hidden=True)

    def revealing(self, number: int) -> Document:
        return self._replace(blank=number, hidden=False)

    def hidden_text(self, number: int) -> Document:
        """What the blanks with this number hide, as code or maths if that is where they stand."""
        from flashtree.text.parser import hidden_texts

        texts = (text for text, _ in hidden_texts(self.source, number))
        return Document(", ".join(texts), self.macros, self.values)

    @property
    def unmarked(self) -> str | None:
        """The text itself, if a glance shows that it has no markup."""
        if self.values or self.blank or _MAYBE_MARKUP.search(text := tidy(self.source)):
            return None
        return text.rstrip().lstrip("\n")

    @property
    def blocks(self) -> tuple[Block, ...]:
        from flashtree.text.blocks import read_blocks

        blocks = read_blocks(self._cursor())
        if not self.blank or self.hidden:
            return blocks
        from flashtree.text.parser import hidden_texts

        # Within code or maths, what was hidden cannot be picked out, so it is repeated below.
        texts = hidden_texts(self.source, self.blank)
        notes = "\n".join(f"→ {text}" for text, setting in texts if setting and "\n" not in text)
        if not notes:
            return blocks
        blank_line = Document().blocks
        return (*blocks, *blank_line, *Document(notes, self.macros, self.values).blocks)

    @property
    def inlines(self) -> list[Inline]:
        from flashtree.text.nodes import inlines_in

        return list(inlines_in(self.blocks))

    @property
    def plain(self) -> str:
        """What the screen shows, with each formula on one line."""
        return self._plain("\n")

    @property
    def one_line(self) -> str:
        return " ".join(self._plain("; ").split())

    @property
    def markdown(self) -> str:
        """Markdown that shows the same, with no value, blank or macro left to apply."""
        if not (self.values or self.blank or (self.macros and "$" in self.source)):
            return self.source
        from flashtree.text.blocks import read_blocks

        read_blocks(cursor := self._cursor())
        return cursor.markdown()

    @property
    def is_code(self) -> bool:
        """Whether all of it is set as code."""
        if "`" not in self.source and "~~~" not in self.source and not self.values:
            return False
        from flashtree.text.nodes import CodeBlock, Paragraph, Style, Text

        match self.blocks:
            case [CodeBlock()]:
                return True
            case [Paragraph([Text(_, style)])]:
                return Style.CODE in style
        return False

    @property
    def latex(self) -> str:
        """Its source, if it is one formula and nothing else."""
        from flashtree.text.nodes import Maths, Paragraph

        match self.blocks if "$" in self.source else ():
            case [Paragraph([Maths(latex)])]:
                return latex.strip()
        return ""

    @property
    def media(self) -> list[Picture | Sound]:
        if "](" not in self.source and not self.values:
            return []
        from flashtree.text.nodes import Picture, Sound

        return [node for node in self.inlines if isinstance(node, Picture | Sound)]

    def _plain(self, between_rows: str) -> str:
        if (text := self.unmarked) is not None:
            return text
        from flashtree.text.plain import plain_text

        return plain_text(self.blocks, between_rows)

    def _cursor(self) -> Cursor:
        from flashtree.text.parser import cloze_cursor, cursor_over

        if self.blank:
            return cloze_cursor(self.source, self.blank, self.hidden, self.macros, self.values)
        return cursor_over(self.source, self.macros, self.values)
