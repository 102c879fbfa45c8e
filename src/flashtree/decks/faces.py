"""The ways in which one card is asked: forwards, in reverse, or once for each cloze number."""

import re
from bisect import bisect_left
from typing import NamedTuple

from flashtree.decks.model import Card
from flashtree.text.cloze import Blank, parse_cloze

# Markdown's emphasis means nothing inside these. `re` compiles it when a cloze first needs it.
_CODE_OR_MATHS = r"""(?msx)
    ^[ ]*(?P<fence>```|~~~) .*? (?:^[ ]*(?P=fence)|\Z)
  | (?P<code> ``(?:[^`]|`(?!`))++`` | `[^`]++` )
  | \\[$`]
  | (?P<maths> \$\$[^$]++\$\$ | \$(?!\s)[^$]++(?<!\s)\$(?!\d) )
"""
_LOOK_BACK = 200  # characters of a formula, for the command that a blank belongs to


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
    settings = {blank: _setting(blank, spans) for blank in blanks}
    letters = list(text)
    for blank in blanks:
        if settings[blank] == "maths":
            _set_apart(blank, text, letters)
    hidden: dict[int, list[Blank]] = {}
    for blank in blanks:
        for number in blank.numbers:
            earlier = hidden.setdefault(number, [])
            if not earlier or blank.start >= earlier[-1].end:
                earlier.append(blank)
    return tuple(
        _cloze_face(number, text, letters, {blank: settings[blank] for blank in hidden[number]})
        for number in sorted(hidden)
    )


def _cloze_face(
    number: int, text: str, letters: list[str], settings: dict[Blank, str | None]
) -> Face:
    """`letters` is the text as it is shown, one item for each character of `text`."""
    question, revealed, footnotes = [], [], []
    position = 0
    for blank, setting in settings.items():
        lead = "".join(letters[position : blank.start])
        gap = _gap(text, blank, setting, "".join(letters[blank.start : blank.end]))
        question += [lead, gap.asked]
        revealed += [lead, gap.revealed]
        footnotes += [f"\n\n→ {gap.footnote}"] if gap.footnote else []
        position = blank.end
    rest = "".join(letters[position:])
    return Face(
        f"c{number}",
        "".join([*question, rest]),
        ", ".join(text[blank.start : blank.end].strip() for blank in settings),
        "".join([*revealed, rest, *footnotes]),
    )


def _setting(blank: Blank, spans: list[re.Match[str]]) -> str | None:
    """Name the code, maths or words within maths that surround a blank, if any do."""
    before = bisect_left(spans, blank.start, key=re.Match.start)
    if not before or blank.end >= spans[before - 1].end():
        return None
    span = spans[before - 1]
    lead = span.string[max(span.start(), blank.start - _LOOK_BACK) : blank.start]
    if span.lastgroup == "maths" and re.search(r"\\(?:text[a-z]*|mbox)\s*\{[^{}]*$", lead):
        return "words in maths"
    return span.lastgroup


def _set_apart(blank: Blank, text: str, letters: list[str]) -> None:
    """Without its marks, a blank in a formula would run into the command or script before it."""
    hidden = text[blank.start : blank.end]
    lead = text[max(0, blank.start - _LOOK_BACK) : blank.start]
    is_script = lead.endswith(("^", "_")) and len(hidden) > 1 and hidden[0] != "{"
    if is_script or (hidden[:1].isalnum() and re.search(r"\\[A-Za-z]+$", lead)):
        letters[blank.start] = "{" + letters[blank.start]
        letters[blank.end - 1] += "}"
    elif text[blank.end].isalpha() and re.search(r"\\[A-Za-z]+$", hidden):
        letters[blank.end - 1] += " "


def _gap(text: str, blank: Blank, setting: str | None, hidden: str) -> _Gap:
    words = text[blank.start : blank.end].strip()
    label = f"[{blank.hint or '...'}]"
    if setting == "words in maths":
        return _Gap(label, hidden, rf"$\text{{{words}}}$")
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
    return _Gap(f"**{label}**", hidden.replace(hidden.strip(), f"**{hidden.strip()}**", 1))
