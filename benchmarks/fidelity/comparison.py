"""Whether an imported card shows the words, formulas and media that Anki does.

Layout, emphasis and list markers are not compared. The back of a card may leave out what its
question, which stays on screen, has said.
"""

import re
import unicodedata
from collections import Counter
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from PIL import Image, ImageChops

from benchmarks.fidelity.oracle import AnkiCard, Seen
from flashtree.decks.model import Card
from flashtree.text import nodes
from flashtree.text.cloze import parse_cloze
from flashtree.text.document import Document

_FORMULA = re.compile(r"\\\((.*?)\\\)|\\\[(.*?)\\\]", re.DOTALL)
_DEFINITIONS = re.compile(r"\\\(\s*\\(?:re)?newcommand.*?\\\)", re.DOTALL)
_LIST_MARKER = re.compile(r"^[^\S\n]*(?:(?:[-*+•]|\d+[.)])(?:[^\S\n]+|$)|-{3,}$)+", re.MULTILINE)
_SPELLING = str.maketrans("‘’“”−", "''\"\"-", "\u200b\u2060\u00ad\ufeff")
_MOST_PIXEL_DIFFERENCE = 48  # of 255, in any cell of a 24 by 24 grid


class Shown(NamedTuple):
    words: list[str]
    media: list[str]


def difference(anki: AnkiCard, card: Card, is_reverse: bool, folder: Path) -> str:
    """What differs, or "" if nothing does."""
    if card.cloze:
        cloze = Document(_with_hints_as_written(card.cloze))
        question, stays = cloze.hiding(anki.ordinal + 1), Document(_revealed(card.cloze))
        backs = [card.notes]
    else:
        asked, answer = (card.answer, card.question) if is_reverse else (card.question, card.answer)
        question = stays = Document(str(asked))
        backs = [card.notes] if card.typed and card.notes else [str(answer), card.notes]
    front, back = _ours(question), _ours(*map(Document, backs))
    for seen, ours in ((anki.front, front), (anki.back, back)):
        if seen.speaks:
            return "speech"
        if seen.masked and not (
            ours.media and _look_alike(seen.masked, folder / ours.media.pop(0))
        ):
            return "the masked picture"
    their_front, their_back = _theirs(anki.front), _theirs(anki.back)
    if (front.words, sorted(front.media)) != (their_front.words, sorted(their_front.media)):
        return f"front: {_first_difference(their_front, front)}"
    on_screen = _ours(stays, *map(Document, [*card.hints, *backs]))
    in_order = iter(their_back.words)
    is_typed = card.typed and not card.cloze and not card.notes
    if not (is_typed or all(word in in_order for word in back.words)):
        return f"back adds: {Counter(back.words) - Counter(their_back.words)}"
    if lost := Counter(their_back.words) - Counter(on_screen.words):
        return f"back lacks: {lost}"
    if not set(back.media) <= set(their_back.media) <= set(on_screen.media):
        return f"back's media: {their_back.media}, and ours {back.media}"
    return ""


def _with_hints_as_written(cloze: str) -> str:
    """A gap holds its hint already typeset, which could not be compared with LaTeX."""
    for blank in parse_cloze(cloze).blanks:
        hint = re.sub(r"\$(.+?)\$", lambda found: _formula(found[1]), blank.hint)
        cloze = cloze.replace(f"::{blank.hint}}}}}", f"::{hint}}}}}")
    return cloze


def _revealed(cloze: str) -> str:
    return Document(cloze).hiding(1000).markdown  # no blank has this number


def _theirs(seen: Seen) -> Shown:
    def formula(match: re.Match[str]) -> str:
        return _formula(re.sub(r"(?<!\\)%.*\n", "", match[1] or match[2] or ""))

    return Shown(_words(_FORMULA.sub(formula, _DEFINITIONS.sub("", seen.text))), _names(seen.media))


def _ours(*documents: Document) -> Shown:
    lines, media = [], []

    def text_of(node: nodes.Inline) -> str:
        if isinstance(node, nodes.Text):
            return node.text
        if isinstance(node, nodes.Maths):
            return _formula(node.latex)
        if node.target.startswith("media/") or not isinstance(node, nodes.Link):
            media.append(unquote(node.target).removeprefix("media/"))
            return " "
        return "".join(map(text_of, node.label))

    for block in (block for document in documents for block in document.blocks):
        if isinstance(block, nodes.CodeBlock):
            lines.append(block.code)
        elif isinstance(block, nodes.Table):
            lines += ("".join(map(text_of, cell)) for row in block.rows for cell in row)
        else:
            lines.append("".join(map(text_of, nodes.inlines_in([block]))))
    return Shown(_words("\n".join(lines)), _names(media))


def _names(media: list[str]) -> list[str]:
    """Anki's importer cuts long file names short."""
    return [name[:100] for name in media]


def _formula(latex: str) -> str:
    """Spaces and braces differ with how a blank is set in it."""
    latex = re.sub(r"\\text\{([^{}]*)\}(?=\])", r"\1", latex).replace(r"\ldots]", "...]")
    latex = re.sub(r"[\s{}]|\\[()]|(?<!\$)\$(?!\$)", "", latex)
    lines = re.split(r"\\newline|\\\\|\$\$", latex)
    return " " + "".join(f"⟦{line}⟧ " for line in lines if line)


def _words(text: str) -> list[str]:
    """Each run of letters or digits, and each other sign."""
    text = _LIST_MARKER.sub("", text.replace("~~", "").replace("\t", "\n"))  # tabs part cells
    text = re.sub(r"\^\((st|nd|rd|th)\)", r"\1", text)
    text = re.sub("[₀-₎]+", r"_(\g<0>)", re.sub("[⁰¹²³⁴-⁾]+", r"^(\g<0>)", text))
    text = unicodedata.normalize("NFKC", text).translate(_SPELLING)
    return re.findall(r"⟦.*?⟧|[^\W\d_]+|\d+|\S", text)


def _first_difference(theirs: Shown, ours: Shown) -> str:
    if theirs.words == ours.words:
        return f"{theirs.media}, and ours {ours.media}"
    pairs = enumerate(zip([*theirs.words, ""], [*ours.words, ""], strict=False))
    start = max(0, next(at for at, (one, other) in pairs if one != other) - 3)
    return f"{theirs.words[start : start + 9]}, and ours {ours.words[start : start + 9]}"


def _look_alike(screenshot: bytes, name: Path) -> bool:
    one, other = (
        Image.open(file).convert("RGB").resize((24, 24), Image.Resampling.BOX)
        for file in (BytesIO(screenshot), name)
    )
    return max(ImageChops.difference(one, other).tobytes()) <= _MOST_PIXEL_DIFFERENCE
