"""The ways in which one card is asked: forwards, in reverse, or once for each cloze number."""

import re
from bisect import bisect_left
from typing import NamedTuple

from flashtree.decks.cloze import Blank, parse_cloze
from flashtree.decks.model import Card

# Markdown's emphasis means nothing inside these. `re` compiles it when a cloze first needs it.
_CODE_OR_MATHS = r"""(?msx)
    ^[ ]*(?P<fence>```|~~~) .*? (?:^[ ]*(?P=fence)|\Z)
  | (?P<code> ``(?:[^`]|`(?!`))++`` | `[^`]++` )
  | \\[$`]
  | (?P<maths> \$\$[^$]++\$\$ | \$(?!\s)[^$]++(?<!\s)\$(?!\d) )
"""


class Face(NamedTuple):
    variant: str  # "", "reverse", or "c1", "c2"...
    question: str
    answer: str
    revealed: str  # what to show once the learner has answered


class _Gap(NamedTuple):
    """How one blank reads before and after the reveal."""

    asked: str
    revealed: str
    footnote: str = ""  # the hidden text again, if it cannot be emphasised where it stands


def faces_of(card: Card) -> tuple[Face, ...]:
    """Return one face for each card that the scheduler tracks."""
    if card.cloze:
        return _cloze_faces(card.cloze)
    answer = card.answer if isinstance(card.answer, str) else _bullets(card.answer)
    forward = Face("", card.question, answer, answer)
    if card.reverse:
        return forward, Face("reverse", answer, card.question, card.question)
    return (forward,)


def _bullets(items: tuple[str, ...]) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)


def _cloze_faces(source: str) -> tuple[Face, ...]:
    text, blanks, _ = parse_cloze(source)
    spans = list(re.finditer(_CODE_OR_MATHS, text))
    hidden: dict[int, list[Blank]] = {}
    for blank in blanks:
        for number in blank.numbers:
            earlier = hidden.setdefault(number, [])
            if not earlier or blank.start >= earlier[-1].end:
                earlier.append(blank)
    return tuple(_cloze_face(number, text, hidden[number], spans) for number in sorted(hidden))


def _cloze_face(number: int, text: str, blanks: list[Blank], spans: list[re.Match[str]]) -> Face:
    question, revealed, footnotes = [], [], []
    position = 0
    for blank in blanks:
        gap = _gap(text, blank, _setting(blank, spans))
        question += [text[position : blank.start], gap.asked]
        revealed += [text[position : blank.start], gap.revealed]
        footnotes += [f"\n\n→ {gap.footnote}"] if gap.footnote else []
        position = blank.end
    return Face(
        f"c{number}",
        "".join([*question, text[position:]]),
        ", ".join(text[blank.start : blank.end].strip() for blank in blanks),
        "".join([*revealed, text[position:], *footnotes]),
    )


def _setting(blank: Blank, spans: list[re.Match[str]]) -> str | None:
    """Name the code or maths that surrounds a blank, if any does."""
    before = bisect_left(spans, blank.start, key=re.Match.start)
    if before and blank.end < spans[before - 1].end():
        return spans[before - 1].lastgroup
    return None


def _gap(text: str, blank: Blank, setting: str | None) -> _Gap:
    hidden = text[blank.start : blank.end]
    words = hidden.strip()
    label = f"[{blank.hint or '...'}]"
    if setting == "maths":
        label = rf"\text{{{blank.hint}}}" if blank.hint else r"\ldots"
        return _Gap(f"{{[{label}]}}", hidden, f"${words}$")
    if "\n" in words:
        return _Gap(label, hidden)
    if setting:
        return _Gap(label, hidden, f"`` {words} ``" if "`" in words else f"`{words}`")
    before, after = text[blank.start - 1 : blank.start], text[blank.end : blank.end + 1]
    if re.search(r"[\w*\\]", before + after) or "*" in words or words.endswith("\\"):
        # Without the space, Markdown would read `[...](x)` as a link.
        return _Gap(label + " " * (after == "("), hidden, words)
    return _Gap(f"**{label}**", hidden.replace(words, f"**{words}**", 1))
