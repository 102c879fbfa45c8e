"""Another tool's Markdown, written as ours. What cannot be is noted as a doubt."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from flashtree.decks.reader import decode, read_bytes
from flashtree.exchange import media
from flashtree.exchange.html.latex import on_one_line
from flashtree.exchange.model import Draft, Fields, Source
from flashtree.text.cloze import NO_BLANK
from flashtree.text.document import Document
from flashtree.text.maths.macros import definitions_in
from flashtree.text.media import local_file
from flashtree.text.problems import raw_formulas
from flashtree.text.writing import verbatim_ranges

_RESPELLED = re.compile(
    r"""(?sx) (?<!\\) (?: \\\( (?P<inline>.{1,5000}?) \\\) | \\\[ (?P<bracketed>.{1,5000}?) \\\] )
      | \[\$\] (?P<anki>.{1,5000}?) \[/\$\] | \[\$\$\] (?P<display>.{1,5000}?) \[/\$\$\]
      | <br\ ?/?>\n?"""
)
_LATEX_SIGN = re.compile(r"\\[A-Za-z]|[_^=]")
_NOT_SHOWN = {
    "it has HTML, which is shown as typed": r"</[a-z]\w*>|<(?:img|hr)\b|&(?:[a-z]{2,8}|#\d+);",
    "it has LaTeX outside a formula": r"\[latex\]|\\[a-z]{3,}\{",
    "it has a ==highlight==, which is shown as typed": r"(?<![\w=])==\w[^=\n]*(?<! )==(?![\w=])",
    "it has a [[link]], which is shown as typed": r"\[\[[^\[\]]*[^\W\d][^\[\]]*\]\]",
}
_MACRO_LINE = re.compile(r"(?m)^(\\[A-Za-z]+) +(\S.*)")


def verbatim(text: str, *kinds: str) -> bytearray:
    """For each character, whether it lies in one of these: `code`, `maths` or `link`."""
    ranges = verbatim_ranges(text) if re.search(r"[`$~]|\]\(", text) else ()
    return marked(text, ((start, end) for kind, start, end in ranges if kind in kinds))


def marked(text: str, ranges: Iterable[tuple[int, int]]) -> bytearray:
    inside = bytearray(len(text) + 1)
    for start, end in ranges:
        inside[start:end] = b"\1" * (end - start)
    return inside


def masked(text: str) -> str:
    """With code and maths blotted out, so that no mark is found in them."""
    if 1 not in (kept := verbatim(text, "code", "maths")):
        return text
    return "".join("\0" if is_kept else each for each, is_kept in zip(text, kept, strict=False))


def replaced(pattern: re.Pattern[str], new: Callable[..., str], text: str) -> str:
    """Replace each match outside code and maths. `new` is given the pattern's groups."""
    if not pattern.search(text):
        return text
    pieces, position = [], 0
    for found in pattern.finditer(masked(text)):
        groups = (text[slice(*found.span(group + 1))] for group in range(pattern.groups))
        pieces += [text[position : found.start()], new(*groups)]
        position = found.end()
    return "".join(pieces) + text[position:]


def respelled(text: str, is_cloze: bool = False) -> str:
    """With `\\(x\\)` and `\\[x\\]` in dollars. In a cloze, `\\[` only escapes a bracket."""
    if not _RESPELLED.search(text):
        return text
    kept = verbatim(text, "code", "maths")

    def spelling(found: re.Match[str]) -> str:
        if kept[found.start()] or (found["bracketed"] and is_cloze):
            return found[0]
        if found["display"]:
            return f"$${on_one_line(found['display'])}$$"
        if inline := found["inline"] or found["anki"]:
            # A digit straight after it would make the closing dollar a price.
            gap = "\u2060" if text[found.end() : found.end() + 1].isdigit() else ""
            return f"${on_one_line(inline)}${gap}"
        if inside := found["bracketed"]:
            return f"$${on_one_line(inside)}$$" if _LATEX_SIGN.search(inside) else f"[{inside}]"
        line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        return "; " if line.startswith("|") else "\n"  # a table's row is one line

    return _RESPELLED.sub(spelling, text)


class Surroundings:
    """The pictures, sounds and macros that lie around a file of cards."""

    def __init__(
        self, folder: Path, source: Source, find: Callable[[Path, str], Path | None] = local_file
    ) -> None:
        self._folder, self._source, self._find = folder, source, find

    def finished(self, draft: Draft) -> Draft:
        texts = "\n".join(value for value in draft.fields.values() if isinstance(value, str))
        if not re.search(r"[$<&\\[]|==", texts):  # as on most cards
            return draft
        fields = media.gather(draft.fields, self._folder, self._source.media, self._linked_file)
        macros = self._macros if "$" in texts else {}
        doubts = dict.fromkeys([*draft.doubts, *self._doubts(draft.fields, macros)])
        return draft._replace(fields=fields, doubts=tuple(doubts), macros=macros or draft.macros)

    @cached_property
    def _roots(self) -> list[Path]:
        """Where hashcards' collection may start: at or above the folder, but below the home."""
        folder = self._folder.resolve()
        above = (each for each in folder.parents if not Path.home().is_relative_to(each))
        return [folder, *above]

    @cached_property
    def _macros(self) -> dict[str, str]:
        """hashcards' `macros.tex` has lines such as `\\R \\mathbb{R}`."""
        for file in (root / "macros.tex" for root in self._roots):
            if file.is_file():
                lines = _MACRO_LINE.findall(decode(read_bytes(file), "replace"))
                return definitions_in("".join(_definition(*line) for line in lines))[0]
        return {}

    def _linked_file(self, folder: Path, link: str) -> Path | None:
        if not link.startswith("@/"):
            return self._find(folder, link)
        files = (local_file(root, link[2:]) for root in self._roots)
        return None if "/." in link else next(filter(None, files), None)

    def _doubts(self, fields: Fields, macros: dict[str, str]) -> Iterator[str]:
        for key, text in fields.items():
            if not isinstance(text, str):
                continue
            document = Document(
                text, "\n".join(macros.values()), blank=NO_BLANK if key == "cloze" else 0
            )
            if any(not self._linked_file(self._folder, node.target) for node in document.media):
                yield "a picture or sound of it is on the web, missing or outside the folder"
            if any(raw_formulas(document)):
                yield "a formula of it is shown as its source"
            for reason, pattern in _NOT_SHOWN.items():
                if starts := [found.start() for found in re.finditer(pattern, text)]:
                    kept = verbatim(text, "code", "maths")
                    if not all(kept[start] for start in starts):
                        yield reason


def _definition(name: str, body: str) -> str:
    arguments = max(re.findall(r"#(\d)", body), default="")
    count = f"[{arguments}]" if arguments else ""
    return f"\\newcommand{{{name}}}{count}{{{body.strip()}}}"
